import { isUtf8 } from 'node:buffer';
import type { Content } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import { CellSource } from '../batch/cells.ts';
import { Column } from '../batch/column.ts';
import * as Form from '../batch/form.ts';
import { packedMap } from '../batch/packed-map.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import { MalformedRecordError } from '../errors.ts';
import { notPlainIn } from '../scanning/words.ts';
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

const NOT_ASCII = 0x80808080 | 0;

/** `Form.plain` or `Form.text`. It looks at four bytes at a time, and so up to three past the end. */
function formOfText({ bytes, view }: AvroInput, start: number, end: number): number {
  let seen = 0;
  let stops = 0;
  for (let at = start; at < end; at += 4) {
    let word = view.getInt32(at, true);
    if (end - at < 4) word = (word << (32 - (end - at) * 8)) | (0x30303030 >>> ((end - at) * 8));
    seen |= word;
    stops |= notPlainIn(word);
  }
  if (seen & NOT_ASCII && !isText(bytes, start, end)) throw notText();
  return stops === 0 ? Form.plain : Form.text;
}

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
    this.values = packedMap(plans, ({ decode }) => new Array<Value>(decode ? limit : 0).fill(null));
    this.stride = plans.filter(({ decode }) => decode === undefined).length * 2;
    this.cells = new Int32Array(limit * this.stride);
  }

  read(row: number): void {
    const { plans, input, values, cells } = this;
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
      cells[cell - 2] = start;
      cells[cell - 1] = (end << Form.BITS) | formOfText(input, start, end);
    }
  }

  finish(count: number): RecordBatch {
    const { input, schema, cells, stride } = this;
    const source = new CellSource(input.bytes, input.view, this.start, Math.min(input.at, input.end));
    let offset = -2;
    const columns = packedMap(schema.fields, ({ type }, index) => {
      if (this.plans[index]!.decode === undefined)
        return new ByteColumn(type, count, source, cells, (offset += 2), stride);
      const values = this.values[index]!;
      values.length = count;
      return Column.of(type, values);
    });
    return new RecordBatch(schema, columns, count);
  }
}
