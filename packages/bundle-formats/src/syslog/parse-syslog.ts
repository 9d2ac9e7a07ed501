import { parseSyslog, syslogAttributes } from '@headrace/records/syslog';
import { defineProcessor } from '@headrace/sdk';
import { textOf } from '../text/lines.ts';
import { charset, COMMON_ATTRIBUTES } from './shared.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ParseSyslog',
  summary: 'Puts the parts of one syslog message, of RFC 3164 or RFC 5424, into attributes.',
  properties: { charset },
  relationships: ['success', 'failure'],
  writes: COMMON_ATTRIBUTES,
  create: (values) => (flowFile, to) => {
    try {
      const message = parseSyslog(textOf(flowFile.content, values.charset).replace(/\r?\n$/, ''));
      to.success(flowFile.withAttributes(syslogAttributes(message)));
    } catch (error) {
      to.failure(flowFile, error);
    }
  },
});
