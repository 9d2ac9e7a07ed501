import { crc32c } from '@node-rs/crc32';
import { AT, ATTRIBUTE, batchEnd, offsetAfter, readLong } from './batch-layout.ts';
import { COMPRESSIONS, decompress } from './compression.ts';
import type { PartitionOffset } from './partitions.ts';
import { RecordCursor } from './record-cursor.ts';
import type { AbortedTransaction, FetchedPartition } from './requests.ts';

/** Walks what one fetch brought of one partition, leaving out transaction markers and aborted messages. */
export class MessageCursor extends RecordCursor {
  readonly topic: string;
  readonly partition: number;
  /** The offset to read from to get what this has not yet shown. */
  position: number;
  isDone = false;
  private readonly batches: Buffer;
  /** The next to begin is the last. */
  private readonly aborted: AbortedTransaction[];
  private readonly abortingProducers = new Set<bigint>();
  private nextBatch = 0;
  private batchEndOffset = 0;
  private appendTime = -1;

  constructor({ topic, partition, offset }: PartitionOffset, { batches, aborted }: FetchedPartition) {
    super();
    this.topic = topic;
    this.partition = partition;
    this.position = offset;
    this.batches = batches;
    this.aborted = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  }

  get size(): number {
    return this.batches.length;
  }

  next(): boolean {
    do {
      while (this.nextRecord()) {
        // A fetch brings whole batches, so the first may begin before the offset that was asked for.
        if (this.offset < this.position) continue;
        if (this.appendTime >= 0) this.timestamp = this.appendTime;
        this.position = this.offset + 1;
        return true;
      }
      this.position = Math.max(this.position, this.batchEndOffset);
    } while (this.enterBatch());
    this.isDone = true;
    return false;
  }

  private enterBatch(): boolean {
    const { batches, nextBatch: at } = this;
    const end = batchEnd(batches, at);
    if (end < 0) return false;
    this.baseOffset = readLong(batches, at + AT.baseOffset);
    if (crc32c(batches.subarray(at + AT.attributes, end)) !== batches.readUInt32BE(at + AT.crc))
      throw new Error(`The messages at offset ${this.baseOffset} of ${this.topic}-${this.partition} are damaged.`);
    this.nextBatch = end;
    this.batchEndOffset = offsetAfter(batches, at);
    const attributes = batches.readInt16BE(at + AT.attributes);
    if (attributes & (ATTRIBUTE.transactional | ATTRIBUTE.control) && this.isHidden(at, attributes)) return true;

    this.baseTimestamp = readLong(batches, at + AT.baseTimestamp);
    this.appendTime = attributes & ATTRIBUTE.logAppendTime ? readLong(batches, at + AT.maxTimestamp) : -1;
    const compression = COMPRESSIONS[attributes & ATTRIBUTE.compression];
    if (!compression) throw new Error(`The messages at offset ${this.baseOffset} have an unknown compression.`);
    if (compression === 'none') this.enter(batches, at + AT.records, end);
    else {
      const records = decompress(compression, batches.subarray(at + AT.records, end));
      this.enter(records, 0, records.length);
    }
    return true;
  }

  private isHidden(at: number, attributes: number): boolean {
    const { aborted, abortingProducers } = this;
    while (aborted.length > 0 && aborted.at(-1)!.firstOffset < this.batchEndOffset)
      abortingProducers.add(aborted.pop()!.producerId);
    const producerId = this.batches.readBigInt64BE(at + AT.producerId);
    if (!(attributes & ATTRIBUTE.control)) return abortingProducers.has(producerId);
    abortingProducers.delete(producerId);
    return true;
  }
}
