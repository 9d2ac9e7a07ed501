import { createPrivateKey } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { callThrough, mutualServer } from './tls-kit.ts';

const certificates = makeCertificates();
const { ca, server, client } = certificates;
afterAll(() => certificates.remove());

const pem = (properties: Record<string, string> = {}) => ({
  type: 'PEMEncodedSSLContextProvider',
  properties: {
    'Private Key': client.key,
    'Certificate Chain': client.cert,
    'Certificate Authorities': ca.cert,
    ...properties,
  },
});

function standard(contents: string | Uint8Array, properties: Record<string, string> = {}) {
  const file = join(certificates.folder, 'store');
  writeFileSync(file, contents);
  return {
    type: 'org.apache.nifi.ssl.StandardRestrictedSSLContextService',
    properties: { 'Keystore Filename': file, 'Truststore Filename': ca.certFile, ...properties },
  };
}

test('mutual TLS from files and from properties, in the chosen version', async () => {
  const url = await mutualServer(certificates.options(server));
  expect(await callThrough(certificates.service(client), url)).toBe('client TLSv1.3');
  expect(await callThrough(pem({ 'TLS Protocol': 'TLSv1.2' }), url)).toBe('client TLSv1.2');
  await expect(callThrough(certificates.service(), url)).rejects.toThrow(/certificate required|ECONNRESET|hang up/);
});

test('a server of another authority is refused', async () => {
  const url = await mutualServer(certificates.options(server));
  const other = certificates.issue('other', { isAuthority: true });
  await expect(callThrough(pem({ 'Certificate Authorities': other.cert.replace(ca.cert, '') }), url)).rejects.toThrow(
    /certificate/,
  );
  await expect(callThrough(pem({ 'Certificate Authorities Source': 'SYSTEM' }), url)).rejects.toThrow(/certificate/);
});

test('an intermediate authority can be the trusted one, and a chain is put in order', async () => {
  const issuer = certificates.issue('intermediate', { isAuthority: true });
  const leaf = certificates.issue('leaf', { issuer, keyType: 'rsa' });
  const url = await mutualServer(certificates.options(leaf));
  const settings = {
    'Private Key': leaf.key,
    'Certificate Chain': issuer.cert + leaf.cert,
    'Certificate Authorities': issuer.cert,
  };
  expect(await callThrough(pem(settings), url)).toBe('leaf TLSv1.3');
});

test.each([
  ['with CRLF and a byte order mark', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['on one line', (text: string) => text.replaceAll('\n', ' ')],
  ['with escaped line breaks', (text: string) => text.replaceAll('\n', '\\n')],
])('PEM %s', async (_, save) => {
  const url = await mutualServer(certificates.options(server));
  expect(await callThrough(standard(save(client.key + client.cert)), url)).toBe('client TLSv1.3');
});

test.each(['pkcs8', 'sec1'] as const)('an encrypted %s key', async (type) => {
  const url = await mutualServer(certificates.options(server));
  const key = createPrivateKey(client.key).export({
    type,
    format: 'pem',
    cipher: 'aes-256-cbc',
    passphrase: 'open sesame',
  }) as string;
  expect(await callThrough(standard(key + client.cert, { 'key-password': 'open sesame' }), url)).toBe('client TLSv1.3');
  await expect(callThrough(standard(key + client.cert), url)).rejects.toThrow('the key needs a password');
});

test('an expired key gives way to a current one', async () => {
  const old = certificates.issue('old', { expired: true });
  const url = await mutualServer(certificates.options(server));
  expect(await callThrough(standard(old.key + old.cert + client.key + client.cert), url)).toBe('client TLSv1.3');
});

test.each([
  ['no certificate belongs to its private key', () => standard(server.key + client.cert)],
  ['it holds no private key', () => standard(client.cert)],
  ['it is not JKS, PKCS12 or PEM', () => standard('hello')],
  ['it holds no certificate', () => pem({ 'Certificate Authorities': client.key })],
  ['TLS before 1.2', () => standard(client.key + client.cert, { 'SSL Protocol': 'TLSv1' })],
])('validation says: %s', async (message, service) => {
  await expect(callThrough(service(), '')).rejects.toThrow(message);
});
