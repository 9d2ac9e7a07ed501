import { isUtf8 } from 'node:buffer';
import type { Content } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import { CellSource } from '../batch/cells.ts';
import { Column } from '../batch/column.ts';
import * as Form from '../batch/form.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import { MalformedRecordError } from '../errors.ts';
import { BACKSLASH, QUOTE } from '../scanning/marks.ts';
import { withoutNull, type AvroLayout, type AvroType } from '../schema/avro-type.ts';
import { parseAvroLayout } from '../schema/from-avro.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { avroSchemaText } from '../schema/to-avro.ts';
import { readerOf, type RecordReader } from '../services/records.ts';
import { andThen, type Awaitable } from '../steps/awaitable.ts';
import type { Value } from '../values/value.ts';
import { avroCodec } from './codecs.ts';
import { AvroContainer, isAvroContainer } from './container.ts';
import { bareDatums, containerDatums, type DatumSink, type OpenSink } from './datums.ts';
import { chosen, decoderOf, type Decode } from './decoders.ts';
import { notText, type AvroInput } from './input.ts';

const BATCH_SIZE = 2048;

/** How records of a schema are encoded: by the Avro schema that it came from, or else one that is made for it. */
export const layoutOf: (schema: Schema) => AvroLayout = perSchema((schema) => parseAvroLayout(avroSchemaText(schema)));

export const memberTypes = ({ root }: AvroLayout): readonly AvroType[] => (root.wire === 'record' ? root.members : []);

/** Reads a data file, converted to `schema` if there is one; or else bare datums of that schema. */
export function readAvro(content: Content, schema?: Schema): Awaitable<RecordReader> {
  if (schema && !isAvroContainer(content)) return readerOf(schema, bareDatums(content, batchSinks(schema)));
  const container = new AvroContainer(content);
  const embedded = parseAvroLayout(container.schemaText).schema;
  if (embedded === undefined) throw new MalformedRecordError('The Avro file holds values that are not records.');
  return andThen(avroCodec(container.codecName), (codec) => {
    const reader = readerOf(embedded, containerDatums(container, codec, batchSinks(embedded)));
    return schema ? { schema, read: () => reader.read()?.alignedTo(schema).coerced() } : reader;
  });
}

interface FieldPlan {
  /** Undefined for a string, which stays a slice of the input. */
  readonly decode: Decode | undefined;
  /** For a union of one type and null: which branches are null. */
  readonly nulls: readonly boolean[] | undefined;
}

const batchSinks = perSchema((schema): OpenSink<RecordBatch> => {
  const plans = memberTypes(layoutOf(schema)).map((member): FieldPlan => {
    const present = withoutNull(member);
    const isOptional = member.wire === 'union' && present !== member;
    return {
      decode: present.wire === 'string' ? undefined : decoderOf(present),
      nulls: isOptional ? member.branches.map(({ wire }) => wire === 'null') : undefined,
    };
  });
  return (input, most) => new BatchSink(schema, plans, input, Math.min(most, BATCH_SIZE));
});

/** For each byte: 1 if text with it is not of the plain form, and 2 if it is not ASCII. */
const BYTE_TRAITS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte >= 0x80) return byte >= 0xf0 ? 3 : 2;
  return Number(byte < 0x20 || byte === QUOTE || byte === BACKSLASH);
});

/** A call into Node costs more than a short text does, so characters of one or two bytes are checked here. */
function isText(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (byte < 0x80) continue;
    if (byte < 0xc2 || byte > 0xdf || ++at === end || bytes[at]! >> 6 !== 2) return isUtf8(bytes.subarray(start, end));
  }
  return true;
}

class BatchSink implements DatumSink<RecordBatch> {
  readonly limit: number;
  private readonly schema: Schema;
  private readonly plans: readonly FieldPlan[];
  private readonly input: AvroInput;
  private readonly start: number;
  private readonly values: Value[][];
  /** The cells of each row's strings. */
  private readonly cells: Int32Array;
  private readonly stride: number;

  constructor(schema: Schema, plans: readonly FieldPlan[], input: AvroInput, limit: number) {
    this.limit = limit;
    this.schema = schema;
    this.plans = plans;
    this.input = input;
    this.start = input.at;
    this.values = plans.map(({ decode }) => new Array<Value>(decode ? limit : 0));
    this.stride = plans.filter(({ decode }) => decode === undefined).length * 2;
    this.cells = new Int32Array(limit * this.stride);
  }

  read(row: number): void {
    const { plans, input, values, cells } = this;
    const { bytes } = input;
    let cell = row * this.stride;
    for (let index = 0; index < plans.length; index++) {
      const { decode, nulls } = plans[index]!;
      const isNull = nulls !== undefined && chosen(input, nulls);
      if (decode !== undefined) {
        values[index]![row] = isNull ? null : decode(input);
        continue;
      }
      cell += 2;
      if (isNull) {
        cells[cell - 1] = Form.nil;
        continue;
      }
      const start = input.skip(input.int());
      const end = input.at;
      let traits = 0;
      for (let at = start; at < end; at++) traits |= BYTE_TRAITS[bytes[at]!]!;
      if (traits > 1 && !isText(bytes, start, end)) throw notText();
      cells[cell - 2] = start;
      cells[cell - 1] = (end << Form.BITS) | (traits & 1 ? Form.text : Form.plain);
    }
  }

  finish(count: number): RecordBatch {
    const { input, schema, cells, stride } = this;
    const source = new CellSource(input.bytes, input.view, this.start, Math.min(input.at, input.end));
    let offset = -2;
    const columns = schema.fields.map(({ type }, index) => {
      if (this.plans[index]!.decode === undefined)
        return new ByteColumn(type, count, source, cells, (offset += 2), stride);
      const values = this.values[index]!;
      values.length = count;
      return Column.of(type, values);
    });
    return new RecordBatch(schema, columns, count);
  }
}
