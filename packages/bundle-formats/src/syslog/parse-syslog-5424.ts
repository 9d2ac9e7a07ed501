import { parseSyslog5424, syslogAttributes } from '@headrace/records/syslog';
import { defineProcessor, property } from '@headrace/sdk';
import { textOf } from '../text/lines.ts';
import { charset, COMMON_ATTRIBUTES } from './shared.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ParseSyslog5424',
  summary: 'Puts the parts of one syslog message of RFC 5424 into attributes.',
  differences: ['The values of a repeated parameter are joined by commas. NiFi keeps only the last.'],
  properties: {
    charset,
    nil: property.oneOf('NIL Policy', ['OMIT', 'NULL', 'DASH'], {
      description: 'With `DASH`, a part that is `-` gets an attribute. With the others it gets none.',
      formerly: 'nil_policy',
      default: 'NULL',
    }),
    keepsBody: property.boolean('Include Message Body in Attributes', {
      description: 'Whether `syslog.body` is written.',
      formerly: 'include_policy',
      default: 'true',
    }),
  },
  relationships: ['success', 'failure'],
  writes: {
    ...COMMON_ATTRIBUTES,
    'syslog.appName': 'The program that sent it.',
    'syslog.procid': 'Its process.',
    'syslog.messageid': 'The type of the message.',
    'syslog.structuredData.<id>.<name>': 'Each parameter of the structured data.',
  },
  create: (values) => (flowFile, to) => {
    try {
      const message = parseSyslog5424(textOf(flowFile.content, values.charset).trim());
      const kept = values.keepsBody ? message : { ...message, body: undefined };
      to.success(flowFile.withAttributes(syslogAttributes(kept, values.nil === 'DASH' ? '-' : undefined)));
    } catch (error) {
      to.failure(flowFile, error);
    }
  },
});
