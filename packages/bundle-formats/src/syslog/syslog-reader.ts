import { RecordReaderFactory } from '@headrace/records';
import { parseSyslog } from '@headrace/records/syslog';
import { defineService } from '@headrace/sdk';
import { dropSchemaProperties } from '../text/fixed-schema.ts';
import { COMMON_FIELDS, readerProperties, syslogReader, textFields } from './shared.ts';

export default defineService({
  type: 'org.apache.nifi.syslog.SyslogReader',
  summary: 'Reads syslog messages of RFC 3164 or RFC 5424, one a line, as records.',
  details: 'The fields are text: `priority`, `severity`, `facility`, `version`, `timestamp`, `hostname` and `body`.',
  provides: [RecordReaderFactory],
  properties: readerProperties,
  migrate: dropSchemaProperties,
  create: (values) =>
    syslogReader(values, 'default-syslog-schema', textFields(COMMON_FIELDS), (line) => {
      const message = parseSyslog(line);
      return COMMON_FIELDS.map((name) => message[name] ?? null);
    }),
});
