import { field, Schema, types, type DataType, type RecordReaderFactory } from '@headrace/records';
import { property, type Values } from '@headrace/sdk';
import { lineRows, readerOfRows, type Row } from '../text/lines.ts';

export const charset = property.charset('Character Set', {
  description: 'The encoding of the messages.',
  default: 'UTF-8',
});

export const readerProperties = {
  charset,
  keepsRaw: property.boolean('Raw Message', {
    description: 'Whether the field `_raw` holds the whole line.',
    formerly: ['syslog-5424-reader-raw-message', 'Raw message'],
    default: 'false',
  }),
};

export const COMMON_FIELDS = ['priority', 'severity', 'facility', 'version', 'timestamp', 'hostname', 'body'] as const;

export const COMMON_ATTRIBUTES = {
  'syslog.priority': 'The number between the angle brackets.',
  'syslog.severity': 'From the priority: 0 to 7.',
  'syslog.facility': 'From the priority.',
  'syslog.version': 'The version of the protocol.',
  'syslog.timestamp': 'The time, as it was written.',
  'syslog.hostname': 'The host that the message names.',
  'syslog.body': 'The rest of the message.',
};

export function syslogReader(
  values: Values<typeof readerProperties>,
  name: string,
  fields: Readonly<Record<string, DataType>>,
  parse: (line: string) => Row,
): RecordReaderFactory {
  const all = Object.entries(values.keepsRaw ? { ...fields, _raw: types.string } : fields);
  const schema = new Schema(
    all.map((entry) => field(...entry)),
    { identifier: { name } },
  );
  const rowOf = values.keepsRaw ? (line: string): Row => [...parse(line), line] : parse;
  return { open: ({ content }) => readerOfRows(schema, lineRows(content, values.charset, rowOf)) };
}

export const textFields = (names: readonly string[]): Record<string, DataType> =>
  Object.fromEntries(names.map((name) => [name, types.string]));
