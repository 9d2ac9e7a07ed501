import {
  andThen,
  coerce,
  declaredSchema,
  failedAt,
  field,
  migrateSchemaProperties,
  RecordReaderFactory,
  Schema,
  schemaAccessProperties,
  standardFormats,
  types,
  type Field,
  type Value,
} from '@headrace/records';
import { defineService, property, type Values } from '@headrace/sdk';
import { linesOf, readerOfRows, type Row } from '../text/lines.ts';
import { ANY_RESOURCE, Grok, loadPatterns, resourceLines, validateGrok } from './grok.ts';
import { logEntries, type LogEntry } from './log-entries.ts';

const OWN_SCHEMA = 'string-fields-from-grok-expression';

const properties = {
  ...schemaAccessProperties({ [OWN_SCHEMA]: 'Use String Fields From Grok Expression' }, OWN_SCHEMA),
  patterns: property.resource('Grok Patterns', ANY_RESOURCE, {
    description: 'More patterns, with a line `NAME pattern` for each.',
    formerly: 'Grok Pattern File',
    expressions: 'environment',
  }),
  expressions: property.resource('Grok Expressions', ANY_RESOURCE, {
    description: 'One expression a line. The first that matches counts.',
    formerly: 'Grok Expression',
    required: true,
  }),
  noMatch: property.oneOf(
    'No Match Behavior',
    { 'append-to-previous-message': 'Append to Previous Message', 'skip-line': 'Skip Line', 'raw-line': 'Raw Line' },
    {
      description:
        'Whether a line that does not match continues the last field of the record before it, is dropped, or is a record with only `_raw`.',
      formerly: 'no-match-behavior',
      default: 'append-to-previous-message',
    },
  ),
};

async function compile(values: Values<typeof properties>): Promise<Grok[]> {
  const patterns = await loadPatterns(values.patterns);
  const expressions = (await resourceLines(values.expressions)).filter((line) => line.trim() !== '');
  return expressions.map((expression) => new Grok(expression, patterns, values.schemaAccess === OWN_SCHEMA));
}

function captured({ captures, raw, stackTrace }: LogEntry, name: string): Value | undefined {
  if (name === '_raw') return raw;
  if (name === 'stackTrace') return stackTrace ?? null;
  const all = captures?.get(name)?.map((capture) => capture && String(capture));
  if (all === undefined || all.length === 1) return all?.[0];
  const present = all.filter((text) => text !== null);
  return present.length > 1 ? all : (present[0] ?? null);
}

function* rowsOf(
  entries: Iterable<LogEntry>,
  fields: readonly Field[],
  names: readonly string[],
): Generator<Row, void> {
  for (const entry of entries) {
    const continued = entry.continuation && names.findLast((name) => (captured(entry, name) ?? null) !== null);
    yield fields.map(({ name: own, aliases, type }) => {
      const name =
        aliases.length === 0 || entry.captures?.has(own)
          ? own
          : (aliases.find((alias) => entry.captures?.has(alias)) ?? own);
      const value = captured(entry, name);
      if (type.kind === 'string' && typeof value === 'string')
        return name === continued ? value + entry.continuation : value;
      try {
        return value === '' ? null : value && coerce(value, type, standardFormats());
      } catch (cause) {
        throw failedAt(`Line ${entry.line}, field "${own}"`, cause);
      }
    });
  }
}

export default defineService({
  type: 'org.apache.nifi.grok.GrokReader',
  summary: 'Reads log lines as records, by Grok expressions.',
  details:
    'Unless you give a schema, each named reference is a text field. The field `stackTrace` holds a Java stack trace that follows a line, and `_raw` all lines of the record.',
  differences: [
    'When lines are to be appended and none matches, the FlowFile fails. NiFi reads it as empty.',
    'A reference with a type, such as `%{INT:count:int}`, fills the field `count`. In NiFi the field is `count:int`, and stays null.',
  ],
  provides: [RecordReaderFactory],
  properties,
  migrate: migrateSchemaProperties,
  validate: (values, validation) =>
    validateGrok([values.patterns, values.expressions], () => compile(values), validation),
  async create(values) {
    const groks = await compile(values);
    const names = [...new Set(groks.flatMap((grok) => [...grok.names]))];
    const derived = new Schema([...new Set([...names, 'stackTrace', '_raw'])].map((name) => field(name, types.string)));
    return {
      open: (flowFile) =>
        andThen(declaredSchema(values, flowFile), ({ schema = derived, content }) =>
          readerOfRows(schema, rowsOf(logEntries(linesOf(content), groks, values.noMatch), schema.fields, names)),
        ),
    };
  },
});
