import { runChain, type Chain } from '@headrace/testing';
import { connection, consume, publish } from '../../packages/bundle-kafka/test/steps.ts';
import type { Topics } from '../../packages/bundle-kafka/test/topics.ts';

export const PARTITIONS = 6;
const MESSAGE_SIZE = 200;
const PER_FLOW_FILE = 20_000;

export interface Relay {
  readonly address: string;
  readonly from: string;
  readonly to: string;
  readonly isTransactional: boolean;
  readonly isDemarcated?: boolean;
  readonly client?: Readonly<Record<string, string>>;
}

/** ConsumeKafka to PublishKafka. */
export function relay({
  address,
  from,
  to,
  isTransactional,
  isDemarcated,
  client,
}: Relay): Pick<Chain, 'steps' | 'services'> {
  const demarcator = isDemarcated ? { 'Message Demarcator': '\n' } : undefined;
  const source = consume(from, demarcator && { 'Processing Strategy': 'DEMARCATOR', ...demarcator });
  const sink = publish(to, { 'Transactions Enabled': String(isTransactional), ...demarcator });
  return {
    steps: [
      { ...source, next: 'success' },
      { ...sink, drop: ['success'] },
    ],
    services: { kafka: connection(address, client) },
  };
}

const messageOf = (number: number): string => `${number} `.padEnd(MESSAGE_SIZE, 'x');

/** Writes the messages numbered from `first`, over all partitions. */
export async function fill(address: string, topic: string, first: number, count: number): Promise<void> {
  const inputs: string[] = [];
  for (let done = 0; done < count; done += PER_FLOW_FILE)
    inputs.push(
      Array.from({ length: Math.min(PER_FLOW_FILE, count - done) }, (_, index) => messageOf(first + done + index)).join(
        '\n',
      ),
    );
  const properties = {
    'Message Demarcator': '\n',
    'partitioner.class': 'RoundRobinPartitioner',
    'Transactions Enabled': 'false',
  };
  await runChain({
    steps: [{ ...publish(topic, properties), drop: ['success'] }],
    services: { kafka: connection(address) },
    failOn: ['failure'],
    inputs,
  });
}

/** Reads the committed messages back, with the client library's codec. */
export async function tally(topics: Topics, topic: string, count: number): Promise<{ lost: number; doubled: number }> {
  const seen = new Uint8Array(count);
  let doubled = 0;
  await topics.each(topic, ({ value }) => {
    const text = String(value);
    const number = parseInt(text);
    if (text !== messageOf(number) || number >= count) throw new Error(`A message was changed: ${text}`);
    doubled += seen[number]!;
    seen[number] = 1;
  });
  return { lost: seen.reduce((lost, times) => lost - times, count), doubled };
}
