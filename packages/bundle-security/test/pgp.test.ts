import { randomBytes } from 'node:crypto';
import { runChain } from '@headrace/testing';
import { generateKey } from 'openpgp';
import { expect, test } from 'vitest';
import { writeTemporary } from '../../../test/parameter-providers.ts';

const FROM_GNUPG = Buffer.from(
  'jA0ECQMCoUs4DgEtEnlg0kUBmK9Bf/oj60maHz4TIj12tE66H/GSukW2xOW6wEnFsn953nwAJ+Nd66PwkoRW8498OvQQbJMr2su9nl5LQAEYBHCkKpU=',
  'base64',
);

const step = (Mode: string, algorithm: string, more: Record<string, string>) => ({
  type: 'EncryptContent',
  properties: { Mode, 'Encryption Algorithm': algorithm, ...more },
});

test("reads GnuPG's message, and fails a changed one", async () => {
  const changed = Buffer.from(FROM_GNUPG);
  changed[changed.length - 1]! ^= 1;
  const steps = [step('Decrypt', 'PGP', { Password: 'a password for tests' })];
  const { ports } = await runChain({ steps, inputs: [FROM_GNUPG, changed, 'plain', ''] });
  expect(ports['1.success']).toMatchObject([{ content: 'written by GnuPG' }]);
  expect(ports['1.failure']).toHaveLength(3);
});

test.each(['PGP', 'PGP_ASCII_ARMOR'])('%s with keyrings', async (algorithm) => {
  const keys = await generateKey({ userIDs: [{ email: 'ops@example.org' }], passphrase: 'opens the key' });
  const publicKeys = {
    'public-keyring-file': writeTemporary('public.asc', keys.publicKey),
    'public-key-user-id': 'ops@example.org',
  };
  const privateKeys = {
    'private-keyring-file': writeTemporary('private.asc', keys.privateKey),
    'private-keyring-passphrase': 'opens the key',
  };
  const plain = randomBytes(300_000);
  const encrypted = (await runChain({ steps: [step('Encrypt', algorithm, publicKeys)], inputs: [plain] })).ports[
    '1.success'
  ]![0]!;
  expect(encrypted.content.startsWith('-----BEGIN PGP MESSAGE-----')).toBe(algorithm === 'PGP_ASCII_ARMOR');
  const { ports } = await runChain({ steps: [step('Decrypt', algorithm, privateKeys)], inputs: [encrypted.bytes] });
  expect(ports['1.success']![0]!.bytes.equals(plain)).toBe(true);
});
