import { reveal, Secret } from '@headrace/sdk';

/** Names and values in turn, as they travel: in order, and in their own case. */
export type HeaderList = readonly string[];

/** These describe one connection or one encoding of a message, so a copy from another message would be false. */
const FRAMING =
  /^(?:content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|http2-settings)$/i;

export const isFramingHeader = (name: string): boolean => FRAMING.test(name);

/** `name` is in lower case. */
export function headerValues(headers: HeaderList, name: string): string[] {
  const values: string[] = [];
  for (let index = 0; index < headers.length; index += 2) {
    const candidate = headers[index]!;
    if (candidate.length === name.length && candidate.toLowerCase() === name) values.push(headers[index + 1]!);
  }
  return values;
}

export const headerValue = (headers: HeaderList, name: string): string | undefined =>
  headerValues(headers, name).at(-1);

/** `isUnwanted` gets each name in lower case. */
export function withoutHeaders(headers: HeaderList, isUnwanted: (name: string, value: string) => boolean): string[] {
  const kept: string[] = [];
  for (let index = 0; index < headers.length; index += 2) {
    const [name, value] = [headers[index]!, headers[index + 1]!];
    if (!isUnwanted(name.toLowerCase(), value)) kept.push(name, value);
  }
  return kept;
}

/** Throws unless the header can be sent as it is. A line break would start another header. */
export function checkHeader(name: string, value: string): void {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new TypeError(`${JSON.stringify(name)} cannot name an HTTP header.`);
  if (/[^\t\x20-\x7e]/.test(value)) {
    throw new TypeError(`The header "${name}" can hold only printable ASCII. Encode its value, as with urlEncode().`);
  }
}

/** A parameter of a header value, such as the `charset` of a content type. */
export function headerParameter(value: string | undefined, name: string): string | undefined {
  for (const [, key, quoted, plain] of value?.matchAll(/([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,]*))/g) ?? []) {
    if (key!.toLowerCase() === name) return quoted?.replace(/\\(["\\])/g, '$1') ?? plain;
  }
  return undefined;
}

export function basicCredentials(username: string, password: Secret | string = ''): string {
  const text = `${username}:${reveal(password)}`;
  // NiFi sends ISO-8859-1, and turns other characters into question marks.
  const encoded = Buffer.from(text, /[\u0100-\uffff]/.test(text) ? 'utf8' : 'latin1').toString('base64');
  return `Basic ${new Secret(encoded).reveal()}`;
}

/** The request headers that ask for a resource only if it has changed since a response with these headers. */
export function conditionsFor(headers: HeaderList): string[] {
  const [tag, modified] = [headerValue(headers, 'etag'), headerValue(headers, 'last-modified')];
  return [...(tag ? ['If-None-Match', tag] : []), ...(modified ? ['If-Modified-Since', modified] : [])];
}
