import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { Content, type ContentWriter, type FlowFile } from '@headrace/sdk';
import { ContentReader, type PackagedFlowFile } from '@headrace/sdk/archives';

const FORMAT = 'Site-to-Site transfer';
/** Starts each compressed block. A byte after the block says whether its packet has another. */
const SYNC = Buffer.from('SYNC');
const BLOCK_SIZE = 64 * 1024;
const LARGEST_BLOCK = 16 * 1024 * 1024;

function writeInteger(writer: ContentWriter, value: number): void {
  writer.reserve(4);
  writer.position = writer.buffer.writeUInt32BE(value, writer.position);
}

function headOf(flowFile: FlowFile): Buffer {
  const texts = Object.entries(flowFile.attributes).flat();
  const head = Buffer.allocUnsafe(texts.reduce((size, text) => size + 4 + Buffer.byteLength(text), 12));
  let position = head.writeUInt32BE(texts.length / 2);
  for (const text of texts) {
    const length = head.write(text, position + 4);
    position = head.writeUInt32BE(length, position) + length;
  }
  head.writeBigUInt64BE(BigInt(flowFile.size), position);
  return head;
}

export interface Packing {
  readonly compresses: boolean;
  readonly batchCount: number | undefined;
  readonly batchSize: number | undefined;
}

interface Batch {
  readonly start: number;
  count: number;
  /** Of the content alone. */
  size: number;
  /** Of the packets before compression. */
  checksum: number;
}

/** Writes FlowFiles as transfers carry them. All go into one content, which spills to disk however small the batches. */
export class PacketWriter {
  private readonly out: ContentWriter;
  private readonly packing: Packing;
  private readonly batches: Batch[] = [];

  constructor(out: ContentWriter, packing: Packing) {
    this.out = out;
    this.packing = packing;
  }

  /** Yields between blocks, as a step does. */
  *write(flowFile: FlowFile): Generator<void, void> {
    const batch = this.openBatch();
    const packet = Content.concat([Content.from(headOf(flowFile)), flowFile.content]);
    const { size } = packet;
    for (let start = 0; start < size; start += BLOCK_SIZE) {
      const block = packet.slice(start, start + BLOCK_SIZE).bytes();
      const isLast = start + BLOCK_SIZE >= size;
      batch.checksum = crc32(block, batch.checksum);
      if (this.packing.compresses) this.writeCompressed(block, isLast);
      else this.out.writeBytes(block);
      if (!isLast) yield;
    }
    batch.count++;
    batch.size += flowFile.size;
  }

  /** The body of each transfer. */
  *finish(): Generator<{ readonly body: Content; readonly checksum: number }, void> {
    const all = this.out.finish();
    for (const [index, { start, checksum }] of this.batches.entries()) {
      yield { body: all.slice(start, this.batches[index + 1]?.start), checksum };
    }
  }

  private openBatch(): Batch {
    const { batchCount, batchSize } = this.packing;
    const last = this.batches.at(-1);
    if (last && last.count < (batchCount || Infinity) && last.size < (batchSize || Infinity)) return last;
    this.batches.push({ start: this.out.size, count: 0, size: 0, checksum: 0 });
    return this.batches.at(-1)!;
  }

  private writeCompressed(block: Buffer, isLast: boolean): void {
    const { out } = this;
    const compressed = deflateSync(block, { level: 1 });
    out.writeBytes(SYNC);
    writeInteger(out, block.length);
    writeInteger(out, compressed.length);
    out.writeBytes(compressed);
    out.writeByte(isLast ? 0 : 1);
  }
}

/** The plain bytes of a transfer, a block at a time. */
export function* blocksOf(transfer: Content, isCompressed: boolean): Generator<Buffer, void> {
  if (!isCompressed) return yield* transfer.chunks();
  const reader = new ContentReader(transfer, FORMAT);
  while (reader.remaining > 0) {
    const head = reader.bytes(12);
    if (!head.subarray(0, 4).equals(SYNC)) throw new Error(`The ${FORMAT} is damaged before byte ${reader.position}.`);
    yield inflateSync(reader.bytes(head.readUInt32BE(8)), { maxOutputLength: LARGEST_BLOCK });
    reader.skip(1);
  }
}

export function* readPackets(packets: Content): Generator<PackagedFlowFile, void> {
  const reader = new ContentReader(packets, FORMAT);
  const integer = (): number => reader.bytes(4).readUInt32BE();
  const text = (): string => Content.from(reader.bytes(integer())).text();
  while (reader.remaining > 0) {
    const attributes = new Map<string, string>();
    for (let left = integer(); left > 0; left--) attributes.set(text(), text());
    yield {
      attributes: Object.fromEntries(attributes),
      content: reader.slice(Number(reader.bytes(8).readBigUInt64BE())),
    };
  }
}
