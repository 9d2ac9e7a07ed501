import { excerpt, MalformedRecordError, Moment, RecordReaderFactory, types } from '@headrace/records';
import { parseSyslog5424 } from '@headrace/records/syslog';
import { defineService } from '@headrace/sdk';
import { dropSchemaProperties } from '../text/fixed-schema.ts';
import { COMMON_FIELDS, readerProperties, syslogReader, textFields } from './shared.ts';

const NAMES = [...COMMON_FIELDS, 'appName', 'procid', 'messageid', 'structuredData'] as const;
const FIELDS = { ...textFields(NAMES), timestamp: types.timestamp, structuredData: types.map(types.map(types.string)) };

function momentOf(text: string): Moment {
  const millis = Date.parse(text);
  const isDay = new Date(text.slice(0, 10)).getUTCDate() === Number(text.slice(8, 10));
  if (Number.isNaN(millis) || !isDay || !/(?:Z|[+-]\d\d:\d\d)$/.test(text)) {
    throw new MalformedRecordError(`${excerpt(text)} is not a time with an offset.`);
  }
  return new Moment('timestamp', millis, Number((/\.\d{3}(\d+)/.exec(text)?.[1] ?? '').padEnd(6, '0')));
}

export default defineService({
  type: 'org.apache.nifi.syslog.Syslog5424Reader',
  summary: 'Reads syslog messages of RFC 5424, one a line, as records.',
  details:
    'It has the fields of SyslogReader, with a `timestamp` of that type, and also `appName`, `procid`, `messageid` and the map `structuredData`.',
  differences: ['The values of a repeated parameter are joined by commas. NiFi keeps only the last.'],
  provides: [RecordReaderFactory],
  properties: readerProperties,
  migrate: dropSchemaProperties,
  create: (values) =>
    syslogReader(values, 'default-5424-schema', FIELDS, (line) => {
      const message = parseSyslog5424(line);
      return NAMES.map((name) =>
        name === 'timestamp' && message[name] ? momentOf(message[name]) : (message[name] ?? null),
      );
    }),
});
