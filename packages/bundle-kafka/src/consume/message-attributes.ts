import { utf8 } from '@headrace/java-compat';
import { Content, FlowFile, type AttributeValue } from '@headrace/sdk';
import type { MessageCursor } from '../client/message-cursor.ts';
import { bytesAsAttributes, UNDECODABLE } from '../exact-bytes.ts';
import type { ConsumeValues } from './consume-properties.ts';

export const MESSAGE_ATTRIBUTES = {
  'kafka.topic': 'The topic.',
  'kafka.partition': 'The partition.',
  'kafka.offset': 'The offset of the first message.',
  'kafka.timestamp': 'The time of the first message, in epoch milliseconds.',
  'kafka.consumer.offsets.committed': 'The value of Commit Offsets.',
  'kafka.header.count': 'The number of headers.',
  'kafka.key': 'The key, if there is one. For many messages, only with Separate By Key.',
  'kafka.tombstone': '`true` if the value is null.',
};

const NAMES = Object.keys(MESSAGE_ATTRIBUTES);
const NONE: readonly [string, string][] = [];

/** What a message says besides its value, as attributes. */
export class MessageAttributes {
  private readonly values: ConsumeValues;
  private readonly commits: string;

  constructor(values: ConsumeValues) {
    this.values = values;
    this.commits = String(values.commits);
  }

  flowFileOf(message: MessageCursor): FlowFile {
    const { bytes, valueStart, valueSize, headerCount } = message;
    const key = this.keyText(message);
    const tombstone = valueSize < 0 ? 'true' : undefined;
    const values: AttributeValue[] = [
      message.topic,
      message.partition,
      message.offset,
      message.timestamp,
      this.commits,
      headerCount,
      key,
      tombstone,
    ];
    const flowFile = FlowFile.create(
      Content.fromBytes(bytes, valueStart, valueStart + Math.max(valueSize, 0)),
    ).withValues(NAMES, values);
    const headers = this.ofHeaders(message);
    const others = key?.includes(UNDECODABLE) ? [...this.ofKey(message), ...headers] : headers;
    return others.length === 0 ? flowFile : flowFile.withAttributes(Object.fromEntries(others));
  }

  keyText({ bytes, keyStart, keySize }: MessageCursor): string | undefined {
    const { keyEncoding } = this.values;
    if (keySize < 0 || keyEncoding === 'do-not-add') return undefined;
    return bytes.toString(keyEncoding === 'hex' ? 'hex' : undefined, keyStart, keyStart + keySize);
  }

  ofKey(message: MessageCursor): readonly [string, string][] {
    const text = this.keyText(message);
    if (text === undefined) return NONE;
    return text.includes(UNDECODABLE) ? bytesAsAttributes('kafka.key', message.key()!, utf8) : [['kafka.key', text]];
  }

  ofHeaders(message: MessageCursor): readonly [string, string][] {
    const { headerPattern, headerCharset, headerFormat, headerPrefix = '' } = this.values;
    if (message.headerCount === 0 || !headerPattern) return NONE;
    return message.headers().flatMap(({ name, value }): [string, string][] => {
      if (!value || !headerPattern.matches(name)) return [];
      if (headerFormat === 'hex') return [[headerPrefix + name, value.toString('hex')]];
      return bytesAsAttributes(headerPrefix + name, value, headerCharset);
    });
  }

  /** Equal for the messages of one partition that may share a FlowFile. */
  kindOf(message: MessageCursor): string {
    const headers = this.ofHeaders(message);
    const key = this.values.separatesByKey ? (message.key()?.toString('hex') ?? '-') : '';
    return headers.length === 0 ? key : key + JSON.stringify(headers);
  }

  /** For a FlowFile of many messages, from the first. */
  sharedWith(message: MessageCursor): Record<string, AttributeValue> {
    return {
      'kafka.topic': message.topic,
      'kafka.partition': message.partition,
      'kafka.offset': message.offset,
      'kafka.timestamp': message.timestamp,
      'kafka.consumer.offsets.committed': this.commits,
      ...Object.fromEntries([...(this.values.separatesByKey ? this.ofKey(message) : NONE), ...this.ofHeaders(message)]),
    };
  }
}
