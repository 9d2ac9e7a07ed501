import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

const PLAIN = 'Thirty-two bytes of plain text!!';
const PASSWORD = 'corréct horse battery';
const KEY = '0123456789abcdeffedcba9876543210'.repeat(2);

/** What the encryptors of NiFi 1.28.1 made of the text above, and the attributes that they gave on decrypting it. */
const recorded = readFileSync(new URL('nifi-encrypted.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { encrypted: string; attributes: Record<string, string> })
  .map(({ encrypted, attributes }) => ({
    algorithm: attributes['encryptcontent.algorithm']!,
    kdf: attributes['encryptcontent.kdf']!,
    encrypted: Buffer.from(encrypted, 'base64'),
    attributes,
  }));

const step = (Mode: string, algorithm: string, kdf: string, more = {}) => ({
  type: 'EncryptContent',
  properties: {
    Mode,
    'Encryption Algorithm': algorithm,
    'key-derivation-function': kdf,
    Password: PASSWORD,
    'raw-key-hex': KEY,
    ...more,
  },
});

test.each(recorded)(
  "reads NiFi's $algorithm with $kdf, and its own",
  async ({ algorithm, kdf, encrypted, attributes }) => {
    const own = await runChain({ steps: [step('Encrypt', algorithm, kdf)], inputs: [PLAIN, PLAIN] });
    const [first, second] = own.ports['1.success']!.map(({ bytes }) => bytes);
    expect(first).toHaveLength(encrypted.length);
    expect(first).not.toEqual(second);

    const { ports } = await runChain({ steps: [step('Decrypt', algorithm, kdf)], inputs: [encrypted, first!] });
    // With a raw key, NiFi reports an IV only when it encrypts.
    const { 'encryptcontent.iv': _iv, 'encryptcontent.iv_length': _length, ...common } = attributes;
    expect(ports['1.success']).toMatchObject([
      { content: PLAIN, attributes: kdf === 'NONE' ? common : attributes },
      { content: PLAIN },
    ]);
  },
);

test.each([
  ['AES_GCM', 'PBKDF2', { 'key-specification': PASSWORD }],
  ['AES_CTR', 'SCRYPT', { 'key-specification': PASSWORD, 'cipher-algorithm-mode': 'CTR' }],
  [
    'AES_CBC',
    'NONE',
    {
      'Key Specification': KEY,
      'Key Specification Format': 'RAW',
      'Cipher Algorithm Mode': 'CBC',
      'Cipher Algorithm Padding': 'PKCS5Padding',
    },
  ],
])('DecryptContent reads %s with %s', async (algorithm, kdf, properties) => {
  const { encrypted } = recorded.find((each) => each.algorithm === algorithm && each.kdf === kdf)!;
  const { ports } = await runChain({ steps: [{ type: 'DecryptContent', properties }], inputs: [encrypted] });
  expect(ports['1.success']![0]!.content).toBe(PLAIN);
});

test('a flow from before there was a choice of function uses the legacy one', async () => {
  const { encrypted } = recorded.find(({ algorithm, kdf }) => algorithm === 'MD5_256AES' && kdf === 'NIFI_LEGACY')!;
  const steps = [step('Decrypt', 'MD5_256AES', '', { 'key-derivation-function': null })];
  expect((await runChain({ steps, inputs: [encrypted] })).ports['1.success']![0]!.content).toBe(PLAIN);
});

test('empty and large content come back whole', async () => {
  const inputs = [Buffer.alloc(0), randomBytes(1_000_003)];
  const steps = [{ ...step('Encrypt', 'AES_GCM', 'NONE'), next: 'success' }, step('Decrypt', 'AES_GCM', 'NONE')];
  const { ports } = await runChain({ steps, inputs });
  expect(ports['2.success']!.map(({ bytes }, index) => bytes.equals(inputs[index]!))).toEqual([true, true]);
});

test('content that does not decrypt fails as it came', async () => {
  const { encrypted } = recorded.find(({ algorithm, kdf }) => algorithm === 'AES_GCM' && kdf === 'SCRYPT')!;
  const changed = Buffer.from(encrypted);
  changed[changed.length - 20]! ^= 1;
  const costly = Buffer.from(encrypted.toString('latin1').replace('$e0801$', '$1e0801$'), 'latin1');
  const inputs = [changed, encrypted.subarray(0, -40), Buffer.from('plain'), costly];
  const { ports } = await runChain({ steps: [step('Decrypt', 'AES_GCM', 'SCRYPT')], inputs });
  expect(ports['1.failure']!.map(({ bytes }) => bytes)).toEqual(inputs);
  expect(ports['1.failure']!.map(({ attributes }) => attributes['headrace.failure'])).toEqual(
    ['is damaged', 'cut short', 'no "NiFiIV" header', 'costs too much'].map((text) => expect.stringContaining(text)),
  );
});

test.each([
  ['RC2, RC4 and Twofish are not supported', step('Encrypt', 'SHA_40RC4', 'NIFI_LEGACY')],
  ['"Password" is required', step('Encrypt', 'AES_GCM', 'SCRYPT', { Password: null })],
  ['needs the "Key Derivation Function" NIFI_LEGACY', step('Encrypt', 'MD5_128AES', 'BCRYPT')],
  ['32, 48 or 64 hexadecimal digits', step('Encrypt', 'AES_GCM', 'NONE', { 'raw-key-hex': 'abcdef12' })],
  ['needs 10 characters', step('Encrypt', 'AES_GCM', 'SCRYPT', { Password: 'tiny-one' })],
])('validation says: %s', async (message, invalid) => {
  await expect(runChain({ steps: [invalid] })).rejects.toThrow(message);
});
