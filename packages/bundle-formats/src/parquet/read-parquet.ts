import { utf8 } from '@headrace/java-compat';
import {
  Column,
  failedAt,
  MalformedRecordError,
  parseAvroLayout,
  readerOf,
  RecordBatch,
  type RecordReader,
  type Value,
} from '@headrace/records';
import type { Content } from '@headrace/sdk';
import {
  parquetMetadata,
  parquetSchema,
  type Compressors,
  type FileMetaData,
  type RowGroup,
  type SchemaTree,
} from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { getSchemaPath } from 'hyparquet/src/schema.js';
import { asBuffer, pageCodec } from './codecs.ts';
import { converted, fieldsOf, isText, readingOf } from './column-types.ts';

const BATCH_SIZE = 2048;

export const AVRO_SCHEMA_KEY = 'parquet.avro.schema';

const parsers = {
  ...DEFAULT_PARSERS,
  timestampFromNanoseconds: (nanos: bigint) => nanos,
  stringFromBytes: (bytes: Uint8Array) => utf8.decode(bytes),
};

function readMetadata(content: Content): FileMetaData {
  const tail = content.slice(Math.max(content.size - 8, 0)).bytes();
  if (tail.toString('latin1', 4) !== 'PAR1')
    throw new MalformedRecordError('The content is not a Parquet file, or is cut off or encrypted.');
  const footer = content.slice(Math.max(content.size - 12 - tail.readUInt32LE(), 0)).bytes();
  return parquetMetadata(Uint8Array.prototype.slice.call(footer).buffer);
}

/** The library trusts the file's lengths and indexes, so damage shows as an error that would tell a user nothing. */
const explained = (error: unknown): unknown =>
  error instanceof TypeError || error instanceof RangeError || String(error).endsWith(': undefined')
    ? new MalformedRecordError('The Parquet file is damaged.')
    : error;

export async function readParquet(content: Content, wrapsItems: boolean): Promise<RecordReader> {
  const reader = await openParquet(content, wrapsItems).catch((error: unknown) => Promise.reject(explained(error)));
  return {
    schema: reader.schema,
    read() {
      try {
        return reader.read();
      } catch (error) {
        throw explained(error);
      }
    },
  };
}

/** The library's own readings are asynchronous, and round decimals and times. So this uses its parts, for stored values. */
async function openParquet(content: Content, wrapsItems: boolean): Promise<RecordReader> {
  const metadata = readMetadata(content);
  const avroText = metadata.key_value_metadata?.find(
    ({ key }) => key === AVRO_SCHEMA_KEY || key === 'avro.schema',
  )?.value;
  const tree = parquetSchema(metadata);
  const readings = tree.children.map((child) =>
    readingOf(child, { fromAvro: !!avroText, wrapsItems: wrapsItems && !avroText }),
  );
  const schema = fieldsOf(tree, readings);
  const plain = metadata.schema.map((element) => ({
    ...element,
    logical_type: undefined,
    converted_type: isText(element) ? ('UTF8' as const) : undefined,
  }));
  const compressors: Compressors = {};
  for (const name of new Set(
    metadata.row_groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data!.codec)),
  )) {
    const codec = await pageCodec(name);
    compressors[name] = (bytes, size) => codec.decompress(asBuffer(bytes), size);
  }

  function storedValues({ columns, num_rows }: RowGroup, node: SchemaTree): unknown[] {
    const count = Number(num_rows);
    const leaves = columns.flatMap(({ meta_data }) =>
      meta_data?.path_in_schema[0] === node.element.name ? meta_data : [],
    );
    const decoded = leaves.map((leaf) => {
      const pathInSchema = leaf.path_in_schema;
      const schemaPath = getSchemaPath(plain, pathInSchema);
      const start = Number(leaf.dictionary_page_offset || leaf.data_page_offset);
      const bytes = content.slice(start, start + Number(leaf.total_compressed_size)).bytes();
      const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
      const decoder = {
        ...leaf,
        pathInSchema,
        schemaPath,
        element: schemaPath.at(-1)!.element,
        parsers,
        compressors,
        utf8: false,
      };
      return [
        pathInSchema.join('.'),
        readColumn(reader, { groupStart: 0, groupRows: count, selectStart: 0, selectEnd: count }, decoder),
      ] as const;
    });
    if (node.children.length > 0 || node.element.repetition_type === 'REPEATED')
      return assembleColumn(node, new Map(decoded), parsers, 0, count) as unknown[];
    const values: unknown[] = [];
    for (const page of decoded[0]![1].data) for (const value of page) values.push(value);
    if (values.length !== count) throw new Error(`It has ${values.length} values for ${count} rows.`);
    return values;
  }

  function* batches(): Generator<RecordBatch, void> {
    const nodes = parquetSchema({ ...metadata, schema: plain }).children;
    for (const group of metadata.row_groups) {
      const count = Number(group.num_rows);
      const stored = nodes.map((node) => {
        try {
          return count === 0 ? [] : storedValues(group, node);
        } catch (cause) {
          throw failedAt(`The Parquet column "${node.element.name}" cannot be read`, explained(cause));
        }
      });
      for (let start = 0; start < count; start += BATCH_SIZE) {
        const valuesOf = (index: number): Value[] =>
          stored[index]!.slice(start, start + BATCH_SIZE).map((value) => converted(readings[index]!, value));
        const columns = readings.map(({ type }, index) => Column.of(type, valuesOf(index)));
        yield new RecordBatch(schema, columns, Math.min(BATCH_SIZE, count - start));
      }
    }
  }

  const reader = readerOf(schema, batches());
  const declared = avroText && parseAvroLayout(avroText).schema;
  return declared ? { schema: declared, read: () => reader.read()?.alignedTo(declared).coerced() } : reader;
}
