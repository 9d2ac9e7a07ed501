import { stringHashCode, utf8 } from '@headrace/java-compat';
import type { Content, FlowFile } from '@headrace/sdk';
import { encodeHeaders, NO_HEADERS } from '../client/batch-builder.ts';
import { attributeAsBytes, HEX_PREFIX } from '../exact-bytes.ts';
import { PARTITIONER, type PublishValues } from './publish-properties.ts';

/** All of a message but its value. */
export interface Label {
  readonly topic: string;
  readonly key: Buffer | null;
  /** From `encodeHeaders`. */
  readonly headers: Buffer;
  /** Any whole number, which picks the partition. Undefined leaves that to the partitioner. */
  readonly hash: number | undefined;
}

export interface Message {
  readonly label: Label;
  readonly value: Content | null;
}

/** A FlowFile's messages, some at a time. It can be called again, and gives the same. */
export type Messages = () => Iterable<readonly Message[]> | AsyncIterable<readonly Message[]>;

function keyOf({ key, keyEncoding }: PublishValues, flowFile: FlowFile): Buffer | null {
  const text = key ? key(flowFile) : flowFile.attribute('kafka.key');
  if (text === undefined || keyEncoding === 'do-not-add') return null;
  if (keyEncoding === 'utf-8') return attributeAsBytes(flowFile, 'kafka.key', text, utf8);
  if (!/^([\da-f]{2})*$/i.test(text))
    throw new Error('The key is not hexadecimal, as Kafka Key Attribute Encoding says.');
  return Buffer.from(text, 'hex');
}

function headersOf({ headerPattern, headerCharset }: PublishValues, flowFile: FlowFile): Buffer {
  if (!headerPattern) return NO_HEADERS;
  const names = flowFile.attributeNames().filter((name) => headerPattern.matches(name) && !name.startsWith(HEX_PREFIX));
  return encodeHeaders(
    names.map((name) => ({ name, value: attributeAsBytes(flowFile, name, flowFile.attribute(name)!, headerCharset) })),
  );
}

export function labelOf(values: PublishValues, flowFile: FlowFile): Label {
  const { topic, partitioner, partition } = values;
  return {
    topic: topic(flowFile),
    key: keyOf(values, flowFile),
    headers: headersOf(values, flowFile),
    hash: partitioner === PARTITIONER.expression ? stringHashCode(partition!(flowFile)) : undefined,
  };
}
