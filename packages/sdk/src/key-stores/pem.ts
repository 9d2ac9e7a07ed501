import { createPrivateKey, X509Certificate } from 'node:crypto';
import { PasswordError, type Store } from './store.ts';

const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----([^]*?)-----END \1-----/g;
const HEADER = /(?:Proc-Type|DEK-Info): \S+/g;

/** Takes PEM as people pass it around: in UTF-16, indented, on one line, or with `\n` spelled out. */
export function readPem(bytes: Buffer): Store {
  const store: Store = { keys: [], certificates: [] };
  const text = bytes
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/\\[rn]/g, '\n');
  for (const [, label = '', body = ''] of text.matchAll(BLOCK)) {
    const headers = body.match(HEADER) ?? [];
    const lines =
      body
        .replace(HEADER, '')
        .replace(/\s/g, '')
        .match(/.{1,64}/g) ?? [];
    const pem = [
      `-----BEGIN ${label}-----`,
      ...headers,
      ...(headers.length > 0 ? [''] : []),
      ...lines,
      `-----END ${label}-----`,
    ].join('\n');
    if (label.endsWith('CERTIFICATE')) store.certificates.push(new X509Certificate(pem));
    if (!label.endsWith('PRIVATE KEY')) continue;
    store.keys.push((password) => {
      try {
        return createPrivateKey({ key: pem, passphrase: password ?? '' });
      } catch (error) {
        throw pem.includes('ENCRYPTED') ? new PasswordError('key', password) : error;
      }
    });
  }
  return store;
}
