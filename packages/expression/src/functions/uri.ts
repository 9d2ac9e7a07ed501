import { parseInteger } from '@headrace/java-compat';
import { quote } from '../errors.ts';

// java.net.URI leaves other non-ASCII characters as they are.
const UNSAFE = String.raw`\p{Cc}\p{Z}"#<>\\^${'`'}{|}`;
const IN_USER = new RegExp(String.raw`[${UNSAFE}%/?@[\]]`, 'gu');
const IN_PATH = new RegExp(String.raw`[${UNSAFE}%?[\]]`, 'gu');
const IN_QUERY = new RegExp(`[${UNSAFE}%]`, 'gu');

const HOST = /^(?:\[[\da-f:.]+(?:%\w+)?\]|[a-z\d](?:[a-z\d.-]*[a-z\d.])?)$/i;

const escaped = (part: string, unsafe: RegExp): string => part.replace(unsafe, encodeURIComponent);

/** The seven-part constructor of `java.net.URI`. */
export function buildUri([scheme, user, host, portText, path, query, fragment]: readonly (string | null)[]): string {
  const port = parseInteger(portText ?? '');
  if (port === undefined || port < -1) throw new Error(`${quote(portText ?? '')} is not a port. For none, give -1`);
  if (scheme != null && !/^[a-z][a-z\d+.-]*$/i.test(scheme)) throw new Error(`${quote(scheme)} is not a URI scheme`);
  if (scheme != null && path && !path.startsWith('/')) throw new Error(`The path ${quote(path)} must start with "/"`);

  let uri = scheme == null ? '' : `${scheme}:`;
  if (host != null) {
    const bracketed = host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
    const isEmptyAuthority = host === '' && user == null && port === -1;
    if (!isEmptyAuthority && !HOST.test(bracketed)) throw new Error(`${quote(host)} is not a host name`);
    uri += `//${user == null ? '' : `${escaped(user, IN_USER)}@`}${bracketed}${port === -1 ? '' : `:${port}`}`;
  }
  if (path != null) uri += escaped(path, IN_PATH);
  if (query != null) uri += `?${escaped(query, IN_QUERY)}`;
  if (fragment != null) uri += `#${escaped(fragment, IN_QUERY)}`;
  return uri;
}
