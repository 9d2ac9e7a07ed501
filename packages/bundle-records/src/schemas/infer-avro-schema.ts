import { avroSchemaText, NO_FORMATS, type Schema } from '@headrace/records';
import { csvProperties, CsvReader } from '@headrace/records/csv';
import { readJson } from '@headrace/records/json';
import { Content, defineProcessor, property, type FlowFile } from '@headrace/sdk';

const KINDS: Readonly<Record<string, string>> = { 'application/json': 'json', 'text/csv': 'csv' };
const LONGEST_PREAMBLE = 1 << 20;

function withoutLines(content: Content, count: number): Content {
  const head = content.slice(0, Math.min(content.size, LONGEST_PREAMBLE)).bytes();
  let start = 0;
  for (let line = 0; line < count; line++) {
    start = head.indexOf('\n', start) + 1;
    if (start === 0) throw new Error(`There are no ${count} lines to skip.`);
  }
  return content.slice(start, content.size);
}

const mark = (name: string, like: typeof csvProperties.separator, byDefault: string): typeof like => ({
  ...like,
  name,
  default: byDefault,
  when: undefined,
});

export default defineProcessor({
  type: 'org.apache.nifi.processors.kite.InferAvroSchema',
  summary: 'Infers an Avro schema from CSV or JSON, for flows of NiFi 1. New flows need only a record reader.',
  differences: [
    'Types are inferred from every record, by the rules of CSVReader and JsonTreeReader, and every field may be null.',
    'A schema that becomes the content keeps the attributes of its input.',
  ],
  properties: {
    destination: property.oneOf('Schema Output Destination', ['flowfile-attribute', 'flowfile-content'], {
      default: 'flowfile-content',
      description: 'Where the schema goes.',
    }),
    kind: property.oneOf('Input Content Type', ['use mime.type value', 'json', 'csv'], {
      default: 'use mime.type value',
      description: 'What the content is.',
    }),
    hasHeader: property.boolean('Get CSV Header Definition From Data', {
      default: 'true',
      description: 'Whether the first line names the columns.',
    }),
    header: property.text('CSV Header Definition', {
      required: true,
      expressions: 'flowfile',
      when: { hasHeader: ['false'] },
      description: 'The names of the columns, as a line of CSV.',
    }),
    skipped: property.integer('CSV Header Line Skip Count', {
      default: '0',
      min: 0,
      expressions: 'flowfile',
      when: { hasHeader: ['false'] },
      description: 'How many lines come before the data.',
    }),
    separator: mark('CSV delimiter', csvProperties.separator, ','),
    escape: mark('CSV Escape String', csvProperties.separator, '\\'),
    quote: mark('CSV Quote String', csvProperties.quote, "'"),
    charset: property.charset('Charset', {
      default: 'UTF-8',
      expressions: 'flowfile',
      description: 'The encoding of CSV.',
    }),
    name: property.text('Avro Record Name', {
      required: true,
      expressions: 'flowfile',
      description: 'The name of the schema, which may have a namespace.',
    }),
    pretty: property.boolean('Pretty Avro Output', { default: 'true', description: 'Whether the schema is indented.' }),
    sampleSize: property.tuning('Number Of Records To Analyze', { description: 'All are.' }),
  },
  relationships: ['success', 'original', 'failure', 'unsupported content'],
  writes: {
    'inferred.avro.schema': 'The schema, where it goes to an attribute.',
    'mime.type': '`application/avro-binary`, where it becomes the content.',
    filename: 'With `.avro` added.',
  },
  create(values, context) {
    function csvSchema(flowFile: FlowFile): Schema {
      const charset = values.charset(flowFile);
      const dialect = {
        separator: values.separator(flowFile),
        quote: values.quote(flowFile),
        escape: values.escape(flowFile),
        comment: undefined,
        nullString: undefined,
        lineEnd: '\n',
        trim: false,
      };
      const header = values.header && Content.from(charset.encode(`${values.header(flowFile).trim()}\n`));
      const content = header
        ? Content.concat([header, withoutLines(flowFile.content, values.skipped(flowFile))])
        : flowFile.content;
      const reader = new CsvReader({ dialect, charset, formats: NO_FORMATS, header: 'names' });
      return reader.open(content, 'infer', { newContent: () => context.newContent() }).schema;
    }

    function schemaText(flowFile: FlowFile, kind: string): string {
      const schema =
        kind === 'csv' ? csvSchema(flowFile) : readJson(flowFile.content, undefined, { formats: NO_FORMATS }).schema;
      const { fields } = JSON.parse(avroSchemaText(schema)) as { fields: unknown };
      return JSON.stringify({ type: 'record', name: values.name(flowFile), fields }, undefined, values.pretty ? 2 : 0);
    }

    return (flowFile, to) => {
      const kind = values.kind === 'use mime.type value' ? KINDS[flowFile.attribute('mime.type') ?? ''] : values.kind;
      if (kind !== 'csv' && kind !== 'json') return to['unsupported content'](flowFile);
      let text: string;
      try {
        text = schemaText(flowFile, kind);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const result = flowFile.child().withAttributes({ filename: `${flowFile.attribute('filename')}.avro` });
      to.success(
        values.destination === 'flowfile-attribute'
          ? result.withAttributes({ 'inferred.avro.schema': text })
          : result.withContent(Content.from(text)).withAttributes({ 'mime.type': 'application/avro-binary' }),
      );
      to.original(flowFile);
    };
  },
});
