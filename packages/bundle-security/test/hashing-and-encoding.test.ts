import { hash, randomBytes } from 'node:crypto';
import { runChain, type ChainStep } from '@headrace/testing';
import { expect, test } from 'vitest';

const large = randomBytes(700_001);

async function one(step: ChainStep, input: string | Uint8Array, attributes: Record<string, string> = {}) {
  const { ports } = await runChain({ steps: [step], inputs: [input], attributes });
  const [port, [flowFile]] = Object.entries(ports)[0]!;
  return { port, ...flowFile! };
}

test('large content is hashed in pieces, and HashContent keeps its defaults', async () => {
  expect((await one({ type: 'CryptographicHashContent' }, large)).attributes['content_SHA-256']).toBe(
    hash('sha256', large),
  );
  expect((await one({ type: 'HashContent' }, 'a')).attributes['hash.value']).toBe(hash('md5', 'a'));
  const named = { type: 'HashContent', properties: { 'Hash Algorithm': 'SHA', 'Hash Attribute Name': 'digest' } };
  expect((await one(named, 'a')).attributes.digest).toBe(hash('sha1', 'a'));
});

test('HashAttribute hashes names and values in the order of the names', async () => {
  const step = {
    type: 'HashAttribute',
    properties: { 'Hash Value Attribute Key': 'key', c: '.*', b: '.*', a: 'id-(\\d+)' },
  };
  expect((await one(step, '', { a: 'id-7', b: ' ', c: 'x\ny' })).attributes.key).toBe(hash('md5', 'a7bEMPTYcx\ny'));
  expect((await one(step, '', { a: 'seven', b: '', c: '' })).port).toBe('1.failure');
});

test('CryptographicHashAttribute', async () => {
  const step = (more = {}) => ({
    type: 'CryptographicHashAttribute',
    properties: { name: 'name.hash', city: 'city.hash', ...more },
  });
  expect((await one(step(), '', { name: 'é' })).attributes['name.hash']).toBe(hash('sha256', 'é'));
  expect((await one(step({ character_set: 'UTF-16' }), '', { name: 'a' })).attributes['name.hash']).toBe(
    hash('sha256', '\0a'),
  );
  expect((await one(step({ missing_attr_policy: 'PROHIBIT' }), '', { name: 'a' })).port).toBe('1.failure');
  expect((await one(step({ character_set: 'US-ASCII' }), '', { name: 'é' })).port).toBe('1.failure');
  expect((await one(step(), '')).port).toBe('1.failure');
  expect((await one(step({ fail_when_empty: 'false' }), '')).port).toBe('1.success');
});

test('Base64EncodeContent writes MIME lines, however large the content', async () => {
  const { content } = await one({ type: 'Base64EncodeContent' }, large);
  expect(content === large.toString('base64').replace(/.{1,76}/g, '$&\r\n')).toBe(true);
});

test.each(['base64', 'base32', 'hex'])('large content comes back from %s', async (Encoding) => {
  const { bytes } = await one(
    { type: 'EncodeContent', properties: { Encoding, 'Line Output Mode': 'MULTIPLE_LINES' } },
    large,
  );
  expect(
    (await one({ type: 'EncodeContent', properties: { Encoding, Mode: 'Decode' } }, bytes)).bytes.equals(large),
  ).toBe(true);
});

test('Base64 that would lose its end is parked', async () => {
  const inputs = ['YQ==Yg==', 'YWJjZ'];
  const { parked } = await runChain({
    steps: [{ type: 'EncodeContent', properties: { Mode: 'Decode' }, drop: ['failure'] }],
    inputs,
  });
  expect(parked.map(({ content }) => content).sort()).toEqual(inputs);
});
