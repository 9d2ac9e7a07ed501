import type { Content } from '@headrace/sdk';
import { describe, expect, it } from 'vitest';
import {
  batchesOf,
  Decimal,
  field,
  Moment,
  parseAvroSchema,
  RecordBatch,
  Schema,
  types,
  type Value,
} from '../index.ts';
import { memoryWriter } from '../scanning/input-window.ts';
import { avroCodec, readAvro, writeAvro, type AvroWriterSettings } from './index.ts';

const schemaOf = (fields: Record<string, unknown>) =>
  parseAvroSchema(
    JSON.stringify({
      type: 'record',
      name: 'row',
      fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
    }),
  );

function write(schema: Schema, rows: Value[][], settings?: AvroWriterSettings) {
  const writer = writeAvro(schema, memoryWriter(), settings);
  writer.write(RecordBatch.fromRows(schema, rows));
  return writer.finish();
}

const read = async (content: Content, schema?: Schema) =>
  [...batchesOf(await readAvro(content, schema))].flatMap((batch) => batch.rows());

describe('Avro', { timeout: 30_000 }, () => {
  it('encodes the examples of the specification', () => {
    const hex = (type: unknown, ...values: Value[]) =>
      write(
        schemaOf({ a: type }),
        values.map((value) => [value]),
        { bare: true },
      )
        .bytes()
        .toString('hex');
    expect(hex('long', 0, -1, 1, -64, 64)).toBe('0001027f8001');
    expect(hex('string', 'foo')).toBe('06666f6f');
    expect(hex({ type: 'array', items: 'long' }, [3, 27])).toBe('0304063600');
    expect(hex(['null', 'string'], null, 'a')).toBe('00020261');
  });

  it('keeps every long', async () => {
    const rows = Array.from({ length: 64 }, (_, bits) => 2n ** BigInt(bits))
      .flatMap((power) => [power - 1n, -power, 1n - power])
      .map((value) => [Number.isSafeInteger(Number(value)) ? Number(value) : value]);
    expect(await read(write(schemaOf({ a: 'long' }), rows))).toEqual(rows);
  });

  it('keeps logical types, and text that looks like a number', async () => {
    const schema = schemaOf({
      price: { type: 'bytes', logicalType: 'decimal', precision: 30, scale: 2 },
      small: { type: 'fixed', name: 'f', size: 3, logicalType: 'decimal', precision: 6, scale: 1 },
      at: { type: 'long', logicalType: 'timestamp-micros' },
      day: { type: 'int', logicalType: 'date' },
      code: ['int', 'string'],
      note: ['null', 'string'],
    });
    const day = Moment.fromLocal('date', -86_400_000);
    const rows = [
      [
        Decimal.parse('-12345678901234567890.12')!,
        Decimal.parse('12.8')!,
        new Moment('timestamp', -1, 5000),
        day,
        '12',
        'é"😀',
      ],
      [
        Decimal.parse('1.28')!,
        Decimal.parse('-12.9')!,
        new Moment('timestamp', 253402300799999, 999000),
        day,
        12,
        null,
      ],
    ];
    expect(await read(write(schema, rows))).toEqual(rows);
  });

  const people = schemaOf({ id: 'int', name: 'string' });
  const many = Array.from({ length: 30_000 }, (_, id) => [id, id === 9 ? 'x'.repeat(600_000) : `name ${id}`]);

  it.each(['null', 'deflate', 'snappy', 'bzip2', 'xz', 'zstandard'])('reads and writes blocks of %s', async (name) => {
    const rows = many.slice(10, 8000);
    expect(await read(write(people, rows, { codec: await avroCodec(name) }))).toEqual(rows);
  });

  it('reads bare datums across buffers', async () => {
    expect(await read(write(people, many, { bare: true }), people)).toEqual(many);
  });

  it('refuses data that is cut off', async () => {
    for (const bare of [true, false]) {
      const content = write(people, many.slice(0, 3), { bare });
      await expect(read(content.slice(0, content.size - 1), people)).rejects.toThrow('cut off');
    }
  });

  it('rounds only for a declared schema', async () => {
    const rows = [[Decimal.parse('1.255')!]];
    const declared = schemaOf({ a: { type: 'bytes', logicalType: 'decimal', precision: 4, scale: 2 } });
    expect(await read(write(declared, rows))).toEqual([[Decimal.parse('1.26')]]);
    expect(() => write(new Schema([field('a', types.decimal(4, 2))]), rows)).toThrow('1.255 does not fit');
  });
});
