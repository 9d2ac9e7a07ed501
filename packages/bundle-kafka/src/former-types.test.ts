import { chainFlow } from '@headrace/testing';
import { validateFlow } from 'headrace';
import { expect, it } from 'vitest';

async function problems(properties) {
  const step = { type: 'ConsumeKafka_2_6', properties: { topic: 't', 'group.id': 'g', ...properties } };
  return (await validateFlow(await chainFlow({ source: true, steps: [step] }))).map(
    ({ code, message }) => `${code} ${message}`,
  );
}

it('takes display names and tuning', async () => {
  expect(
    await problems({
      'Kafka Brokers': 'PLAINTEXT://a:1, [::1]:2',
      'Honor Transactions': 'false',
      'fetch.min.bytes': '9',
    }),
  ).toEqual([]);
});

it.each([
  [{ 'security.protocol': 'SASL_SSL' }, /^unsupported-value Kerberos/],
  [{ 'partitions.host': '0,1' }, /^unsupported-value .*"partitions.host"/],
  [{ 'bootstrap.servers': 'broker' }, /^invalid-value .*host:port/],
  [{ 'security.protocol': 'SASL_SSL', 'sasl.mechanism': 'PLAIN', 'sasl.username': 'u' }, /^missing-secret .*--set/],
  [{ topic_type: 'pattern', topic: '(' }, /"Topics" cannot be/],
])('refuses %o by name', async (properties, expected) => {
  expect(await problems(properties)).toEqual([expect.stringMatching(expected)]);
});
