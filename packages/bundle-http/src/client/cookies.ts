import { CookieJar } from 'tough-cookie';
import { headerValues, withoutHeaders } from '../headers.ts';
import type { Send } from './exchange.ts';

export function keepingCookies(send: Send): Send {
  const jar = new CookieJar(undefined, { looseMode: true });
  return async (request) => {
    const { url, headers } = request;
    const cookies = [...headerValues(headers, 'cookie'), jar.getCookieStringSync(url.href)].filter(Boolean).join('; ');
    const response = await send(
      cookies
        ? { ...request, headers: [...withoutHeaders(headers, (name) => name === 'cookie'), 'Cookie', cookies] }
        : request,
    );
    for (const cookie of headerValues(response.headers, 'set-cookie')) {
      jar.setCookieSync(cookie, url.href, { ignoreError: true });
    }
    return response;
  };
}
