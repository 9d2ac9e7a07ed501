import { readFileSync } from 'node:fs';
import { readKeyStore } from '@headrace/sdk/key-stores';
import { afterAll, expect, test } from 'vitest';
import { makeCertificates } from '../certificates.ts';
import { assertNoCrash, damagedBytes } from './damage.ts';
import fc from 'fast-check';

const certificates = makeCertificates();
afterAll(() => certificates.remove());

test.each(['JKS', 'PKCS12', 'PEM'])('a damaged %s store gives the right key or a reason', (type) => {
  const { client, password } = certificates;
  const store =
    type === 'PEM' ? Buffer.from(client.key + client.cert) : readFileSync(certificates.keyStore(client, type));
  const files = fc.oneof({ arbitrary: damagedBytes(store), weight: 20 }, fc.constant(store));
  const keys = new Set();
  assertNoCrash(files, (file) => keys.add(readKeyStore({ file, password }).key), 200);
  // Only PEM has no checksum.
  if (type !== 'PEM') expect([...keys]).toEqual([client.key]);
});
