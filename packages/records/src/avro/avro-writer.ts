import type { Content, ContentWriter } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import type { Column } from '../batch/column.ts';
import * as Form from '../batch/form.ts';
import { packedMap } from '../batch/packed-map.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import { withoutNull } from '../schema/avro-type.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { TextCache } from '../schema/text-cache.ts';
import type { RecordSetWriter } from '../services/records.ts';
import { failedAt, standardFormats } from '../values/coerce.ts';
import { layoutOf, memberTypes } from './avro-reader.ts';
import { noCodec, type AvroCodec } from './codecs.ts';
import { AvroHeader } from './container.ts';
import { encoderOf, type Encode } from './encoders.ts';
import { AvroOutput } from './output.ts';

export const AVRO_MIME_TYPE = 'application/avro-binary';
export const AVRO_BLOCK_SIZE = 64_000;

export interface AvroWriterSettings {
  /** Datums alone, without the header and blocks of a data file. */
  readonly bare?: boolean;
  /** From `avroCodec`. */
  readonly codec?: AvroCodec;
}

/** To choose the Avro schema exactly, pass a schema from `parseAvroSchema`. */
export const writeAvro = (schema: Schema, out: ContentWriter, settings: AvroWriterSettings = {}): RecordSetWriter =>
  new AvroWriter(schema, out, settings);

interface FieldPlan {
  readonly encode: Encode;
  /** Whether the bytes of a text cell can be copied. */
  readonly copies: boolean;
  /** The union's branch for them, or -1. */
  readonly branch: number;
}

const plansOf = perSchema((schema) =>
  memberTypes(layoutOf(schema)).map((member): FieldPlan => {
    const present = withoutNull(member);
    return {
      encode: encoderOf(member, schema.origin.avroText !== undefined),
      copies: present.wire === 'string',
      branch: member.wire === 'union' ? member.branches.indexOf(present) : -1,
    };
  }),
);

const headers = perSchema(() => new TextCache<AvroHeader>());

function headerOf(schema: Schema, { name }: AvroCodec): AvroHeader {
  return headers(schema).get(name, () => {
    const entries = Object.entries({ 'avro.schema': layoutOf(schema).text, 'avro.codec': name });
    return new AvroHeader(new Map(entries.map(([key, text]) => [key, Buffer.from(text)])));
  });
}

class AvroWriter implements RecordSetWriter {
  /** As Avro holds it: a char, for one, is a string there. */
  private readonly schema: Schema;
  private readonly plans: readonly FieldPlan[];
  private readonly out: ContentWriter;
  private readonly codec: AvroCodec;
  private readonly header: AvroHeader | undefined;
  private readonly block = new AvroOutput();
  private inBlock = 0;
  private flushed = 0;

  constructor(schema: Schema, out: ContentWriter, { bare, codec = noCodec }: AvroWriterSettings) {
    this.schema = layoutOf(schema).schema!;
    this.plans = plansOf(schema);
    this.out = out;
    this.codec = codec;
    this.block.sizesBlocks = bare === true;
    this.header = bare ? undefined : headerOf(schema, codec);
    if (this.header) out.writeBytes(this.header.bytes);
  }

  write(batch: RecordBatch): void {
    const { columns, length } = new RecordBatch(this.schema, batch.columns, batch.length).coerced(standardFormats());
    const slices = packedMap(columns, (column, index) =>
      column instanceof ByteColumn && this.plans[index]!.copies ? column : undefined,
    );
    for (let row = 0; row < length; row++) {
      this.writeRecord(columns, slices, row);
      this.inBlock++;
      if (this.block.at >= AVRO_BLOCK_SIZE) this.flush();
    }
  }

  finish(): Content {
    if (this.inBlock > 0) this.flush();
    return this.out.finish();
  }

  private writeRecord(columns: readonly Column[], slices: readonly (ByteColumn | undefined)[], row: number): void {
    const { plans, block } = this;
    let index = 0;
    try {
      for (; index < plans.length; index++) {
        const plan = plans[index]!;
        const slice = slices[index];
        if (slice === undefined || !copyText(slice, row, plan.branch, block))
          plan.encode(columns[index]!.get(row), block);
      }
    } catch (cause) {
      throw failedAt(`Record ${this.flushed + this.inBlock + 1}, field "${this.schema.fields[index]!.name}"`, cause);
    }
  }

  private flush(): void {
    const bytes = this.block.take();
    if (this.header) this.header.writeBlock(this.out, this.inBlock, this.codec.compress(bytes));
    else this.out.writeBytes(bytes);
    this.flushed += this.inBlock;
    this.inBlock = 0;
  }
}

function copyText(
  { cells, offset, stride, source }: ByteColumn,
  row: number,
  branch: number,
  out: AvroOutput,
): boolean {
  const start = cells[offset + row * stride]!;
  const entry = cells[offset + row * stride + 1]!;
  const form = entry & Form.MASK;
  if (form !== Form.plain && form !== Form.text) return false;
  const size = (entry >> Form.BITS) - start;
  if (branch >= 0) out.long(branch);
  out.long(size);
  out.reserve(size + 8);
  const { view, at } = out;
  for (let done = 0; done < size; done += 4) view.setInt32(at + done, source.view.getInt32(start + done, true), true);
  out.at += size;
  return true;
}
