import { redact } from '@headrace/sdk';
import { headerValue, withoutHeaders } from '../headers.ts';
import { describeUrl, type HttpRequest, type Send } from './exchange.ts';

const MOST_REDIRECTS = 20;
const REDIRECTS = new Set([300, 301, 302, 303, 307, 308]);
/** These say "ask again over there". The others say "done: see the result over there". */
const REPEATS_REQUEST = new Set([301, 307, 308]);
const FOR_ONE_ORIGIN = new Set(['authorization', 'cookie', 'host']);

export const followingRedirects =
  (send: Send): Send =>
  async (first) => {
    for (let [request, count] = [first, 0]; count <= MOST_REDIRECTS; count++) {
      const response = await send(request);
      const location = REDIRECTS.has(response.status) && headerValue(response.headers, 'location');
      const url = location && URL.parse(location, request.url.href);
      if (!url || !/^https?:$/.test(url.protocol)) return response;
      request = redirected(request, url, response.status);
    }
    throw new Error(`${describeUrl(first.url)} redirected more than ${MOST_REDIRECTS} times.`);
  };

function redirected(request: HttpRequest, url: URL, status: number): HttpRequest {
  const repeats = REPEATS_REQUEST.has(status) || request.method === 'HEAD';
  const leavesOrigin = url.origin !== request.url.origin;
  const headers = withoutHeaders(
    request.headers,
    (name, value) =>
      (!repeats && name.startsWith('content-')) ||
      (leavesOrigin && (FOR_ONE_ORIGIN.has(name) || redact(value) !== value)),
  );
  return {
    ...request,
    url,
    headers,
    ...(!repeats && { method: 'GET', body: undefined }),
    isForeign: request.isForeign === true || leavesOrigin,
  };
}
