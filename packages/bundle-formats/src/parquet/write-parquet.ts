import { perSchema, RecordBatch, standardFormats, type FormatEncoding } from '@headrace/records';
import { layoutOf, memberTypes } from '@headrace/records/avro';
import type { CompressionCodec } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { asBuffer, pageCodec } from './codecs.ts';
import { ColumnPlanner } from './column-plans.ts';
import { AVRO_SCHEMA_KEY } from './read-parquet.ts';

/** A row group is held in memory until it weighs about this much. */
const GROUP_WEIGHT = 32 * 1024 * 1024;

const plansOf = perSchema((schema) => {
  const layout = layoutOf(schema);
  const planner = new ColumnPlanner(schema.origin.avroText !== undefined);
  return memberTypes(layout).map((member, index) => planner.plan(layout.schema!.fields[index]!.name, member));
});

function weightOf(stored: unknown): number {
  if (typeof stored === 'string' || stored instanceof Uint8Array) return 24 + stored.length;
  if (typeof stored !== 'object' || stored === null) return 16;
  return (stored instanceof Map ? [...stored.values()] : Object.values(stored)).reduce(
    (sum: number, each) => sum + weightOf(each),
    32,
  );
}

export async function parquetEncoding(codec: CompressionCodec): Promise<FormatEncoding> {
  const pages = await pageCodec(codec);
  const compressors = { [codec]: (bytes: Uint8Array) => pages.compress(asBuffer(bytes)) };
  return {
    mimeType: 'application/parquet',
    open(schema, out) {
      const plans = plansOf(schema);
      const { text, schema: stored } = layoutOf(schema);
      const bytes = new ByteWriter();
      const root = { name: stored!.origin.name!, num_children: plans.length };
      const file = new ParquetWriter({
        writer: bytes,
        schema: [root, ...plans.flatMap(({ elements }) => elements)] as ParquetWriter['schema'],
        codec,
        compressors,
        kvMetadata: [{ key: AVRO_SCHEMA_KEY, value: text }],
      });
      const columnData = plans.map(({ elements }) => ({ name: elements[0]!.name, data: [] as unknown[] }));
      let weight = 0;

      function flush(isLast: boolean): void {
        void file.write({ columnData, rowGroupSize: Infinity });
        if (isLast) void file.finish();
        out.writeBytes(bytes.getBytes());
        bytes.index = weight = 0;
        for (const column of columnData) column.data = [];
      }

      return {
        write(batch) {
          const { columns } = new RecordBatch(stored!, batch.columns, batch.length).coerced(standardFormats());
          for (const [index, { store }] of plans.entries()) {
            const { data } = columnData[index]!;
            for (const value of columns[index]!.values()) weight += weightOf((data[data.length] = store(value)));
          }
          if (weight > GROUP_WEIGHT) flush(false);
        },
        finish() {
          flush(true);
          return out.finish();
        },
      };
    },
  };
}
