import { Content } from '@headrace/sdk';
import { LRUCache } from 'lru-cache';
import { conditionsFor, headerValue, withoutHeaders } from '../headers.ts';
import type { HttpResponse, Send } from './exchange.ts';

/** Keeps responses that have a validator, and reuses one only when the server says that it still holds. */
export function revalidating(send: Send, maxSize: number): Send {
  const cache = new LRUCache<string, HttpResponse>({
    maxSize: Math.max(maxSize, 1),
    sizeCalculation: ({ content, headers }, key) => content.size + headers.join().length + key.length,
  });
  return async (request) => {
    const { method, url, headers, keep } = request;
    if (method !== 'GET' || headers.some((name, index) => index % 2 === 0 && /^if-/i.test(name))) return send(request);
    const key = JSON.stringify([url.href, keep, withoutHeaders(headers, (name) => name === 'date')]);
    const known = cache.get(key);
    const response = await send(
      known ? { ...request, headers: [...headers, ...conditionsFor(known.headers)] } : request,
    );
    if (known && response.status === 304) return known;
    const isReusable =
      response.status === 200 &&
      response.content.size <= maxSize &&
      conditionsFor(response.headers).length > 0 &&
      !/no-store/i.test(headerValue(response.headers, 'cache-control') ?? '');
    // Read now, since content ends with its transaction.
    if (isReusable) cache.set(key, { ...response, content: Content.from(response.content.bytes()) });
    else cache.delete(key);
    return response;
  };
}
