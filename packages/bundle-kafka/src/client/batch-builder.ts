import { Content } from '@headrace/sdk';
import { AT } from './batch-layout.ts';
import type { TopicPartition } from './partitions.ts';
import { RecordCursor, type Header } from './record-cursor.ts';
import type { Compression } from './settings.ts';

/** Who is told when a message was not stored. */
export interface Sender {
  fail(cause: unknown): void;
}

/** The most that a record takes beside its key, value and headers. */
export const RECORD_OVERHEAD = 22;

function varintSize(value: number): number {
  return value < 64 ? 1 : Math.ceil((33 - Math.clz32(value)) / 7);
}

function writeVarint(bytes: Buffer, start: number, value: number): number {
  let at = start;
  let rest = ((value << 1) ^ (value >> 31)) >>> 0;
  for (; rest > 127; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
  bytes[at++] = rest;
  return at;
}

function varint(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(varintSize(value));
  writeVarint(bytes, 0, value);
  return bytes;
}

export function encodeHeaders(headers: readonly Header[]): Buffer {
  const sized = (bytes: Buffer | null): Buffer[] => (bytes ? [varint(bytes.length), bytes] : [varint(-1)]);
  const fields = headers.flatMap(({ name, value }) => [...sized(Buffer.from(name)), ...sized(value)]);
  return Buffer.concat([varint(headers.length), ...fields]);
}

export const NO_HEADERS = encodeHeaders([]);

/** Messages for one partition, encoded as they are added, after room for the batch's header. */
export class BatchBuilder implements TopicPartition {
  readonly topic: string;
  readonly partition: number;
  readonly compression: Compression;
  readonly timestamp = Date.now();
  /** One for each message. */
  readonly senders: Sender[] = [];
  bytes: Buffer;
  size: number = AT.records;

  constructor(topic: string, partition: number, compression: Compression, expectedSize: number) {
    this.topic = topic;
    this.partition = partition;
    this.compression = compression;
    this.bytes = Buffer.allocUnsafe(AT.records + expectedSize);
  }

  /** `headers` come from `encodeHeaders`. */
  add(sender: Sender, key: Buffer | null, value: Content | null, headers: Buffer): void {
    const index = this.senders.push(sender) - 1;
    const keySize = key === null ? -1 : key.length;
    const valueSize = value === null ? -1 : value.size;
    const payload = Math.max(keySize, 0) + Math.max(valueSize, 0) + headers.length;
    if (this.size + payload + RECORD_OVERHEAD > this.bytes.length) this.grow(payload + RECORD_OVERHEAD);
    const { bytes } = this;
    let at = writeVarint(
      bytes,
      this.size,
      2 + varintSize(index) + varintSize(keySize) + varintSize(valueSize) + payload,
    );
    bytes[at++] = 0; // Attributes.
    bytes[at++] = 0; // The time since the batch's own.
    at = writeVarint(bytes, writeVarint(bytes, at, index), keySize);
    if (key !== null) bytes.set(key, at);
    at = writeVarint(bytes, at + Math.max(keySize, 0), valueSize);
    if (value !== null) at += value.copyTo(bytes, at);
    if (headers === NO_HEADERS) bytes[at] = 0;
    else bytes.set(headers, at);
    this.size = at + headers.length;
  }

  halves(): BatchBuilder[] {
    const halves = [0, 1].map(() => new BatchBuilder(this.topic, this.partition, this.compression, this.size >> 1));
    const records = new RecordCursor();
    records.enter(this.bytes, AT.records, this.size);
    for (const [index, sender] of this.senders.entries()) {
      records.nextRecord();
      const { valueStart, valueSize } = records;
      const value = valueSize < 0 ? null : Content.fromBytes(this.bytes, valueStart, valueStart + valueSize);
      halves[Number(index >= this.senders.length >> 1)]!.add(sender, records.key(), value, records.encodedHeaders());
    }
    return halves;
  }

  private grow(needed: number): void {
    const larger = Buffer.allocUnsafe(Math.max(this.size * 2, this.size + needed));
    this.bytes.copy(larger, 0, 0, this.size);
    this.bytes = larger;
  }
}
