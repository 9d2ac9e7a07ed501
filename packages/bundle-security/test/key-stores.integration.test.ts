import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readKeyStore } from '@headrace/sdk/key-stores';
import { afterAll, expect, test } from 'vitest';
import { keytool, makeCertificates } from '../../../test/certificates.ts';
import { callThrough, mutualServer } from './tls-kit.ts';

const certificates = makeCertificates();
const { password, folder } = certificates;
const issuer = certificates.issue('intermediate', { isAuthority: true });
const leaf = certificates.issue('leaf', { issuer, keyType: 'rsa' });
afterAll(() => certificates.remove());

test.each(['JKS', 'PKCS12'] as const)('mutual TLS from %s stores', async (type) => {
  const url = await mutualServer(certificates.options(certificates.server));
  const properties = {
    'Keystore Filename': certificates.keyStore(leaf, type),
    'Keystore Type': type,
    'Keystore Password': password,
    'Truststore Filename': certificates.trustStore(type),
    'Truststore Type': type,
    'Truststore Password': password,
  };
  const call = (changes = {}) =>
    callThrough({ type: 'StandardSSLContextService', properties: { ...properties, ...changes } }, url);
  expect(await call()).toBe('leaf TLSv1.3');
  await expect(call({ 'Truststore Password': 'mistyped' })).rejects.toThrow("the store's password is wrong");
  await expect(call({ 'Key Password': 'mistyped' })).rejects.toThrow("the key's password is wrong");
  await expect(call({ 'Keystore Password': null })).rejects.toThrow('needs a password');
  const cut = join(folder, 'cut');
  writeFileSync(cut, readFileSync(properties['Keystore Filename']).subarray(0, 300));
  await expect(call({ 'Keystore Filename': cut })).rejects.toThrow('it is damaged');
});

test.each([
  ['', password],
  ['', 'pässwörd €'],
  ['', ''],
  ['-legacy', password],
  ['-legacy', ''],
  ['-certpbe PBE-SHA1-3DES -keypbe AES-128-CBC -macalg sha512', password],
  ['-certpbe NONE -keypbe NONE -nomac', ''],
])('PKCS12 from `openssl pkcs12 %s` with the password "%s"', (flags, secret) => {
  const contents = ['-inkey', leaf.keyFile, '-in', leaf.certFile, '-passout', `pass:${secret}`];
  const file = execFileSync('openssl', ['pkcs12', '-export', ...contents, ...flags.split(' ').filter(Boolean)]);
  expect(readKeyStore({ file, password: secret || undefined })).toEqual({ key: leaf.key, cert: leaf.cert });
});

test('a JKS key with a password of its own', () => {
  const file = certificates.keyStore(leaf, 'JKS');
  keytool('-keypasswd', '-alias', 'leaf', '-new', 'its-own', '-keystore', file, '-storepass', password);
  expect(readKeyStore({ file, password, keyPassword: 'its-own' }).key).toBe(leaf.key);
});
