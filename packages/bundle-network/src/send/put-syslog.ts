import { parseSyslog } from '@headrace/records/syslog';
import { Content, defineProcessor, property } from '@headrace/sdk';
import { charset, protocol } from '../properties.ts';
import { CHECKS_HOST_NAME, senderProperties, tls } from './properties.ts';
import { senderStep } from './sender-step.ts';
import { tcpSender } from './tcp-sender.ts';
import { asDatagram, udpSender } from './udp-sender.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutSyslog',
  summary: 'Sends a syslog message that is made from attributes, over TCP or UDP.',
  details:
    'The message is `<priority>version timestamp hostname body`. One that is not of RFC 3164 or RFC 5424 goes to `invalid`, as does one with a line break, which could forge a second message.',
  differences: [CHECKS_HOST_NAME],
  effect: 'writes',
  properties: {
    protocol,
    ...senderProperties,
    idleTime: { ...senderProperties.idleTime, default: '5 seconds' },
    tls,
    charset,
    priority: property.text('Message Priority', {
      required: true,
      expressions: 'flowfile',
      description: 'Eight times the facility, plus the severity.',
    }),
    version: property.text('Message Version', { expressions: 'flowfile', description: '`1` for RFC 5424.' }),
    timestamp: property.text('Message Timestamp', {
      default: "${now():format('MMM d HH:mm:ss')}",
      expressions: 'flowfile',
      description: 'As `Mar 5 10:20:30` or `2024-03-05T10:20:30Z`.',
    }),
    origin: property.text('Message Hostname', {
      default: '${hostname(true)}',
      expressions: 'flowfile',
      description: 'The host that the message names.',
    }),
    body: property.text('Message Body', { required: true, expressions: 'flowfile', description: 'The text.' }),
    batchSize: property.tuning('Batch Size'),
  },
  relationships: ['success', 'failure', 'invalid'],
  validate({ protocol, tls }, validation) {
    if (tls && protocol === 'UDP') validation.error('An SSL Context Service needs the Protocol TCP.');
  },
  create(values, context) {
    const { priority, timestamp, origin, body } = values;
    const isTcp = values.protocol === 'TCP';
    return senderStep<'invalid'>(
      isTcp ? tcpSender(values, context) : udpSender(values, context.log),
      (flowFile, to) => {
        const version = values.version?.(flowFile);
        const text = `<${priority(flowFile)}>${version ? `${version} ` : ''}${timestamp(flowFile)} ${origin(flowFile)} ${body(flowFile)}`;
        try {
          if (/[\r\n]/.test(text)) throw new Error('A syslog message cannot hold a line break.');
          parseSyslog(text);
        } catch (error) {
          return void to.invalid(flowFile, error);
        }
        const message = Content.fromText(isTcp ? `${text}\n` : text, values.charset);
        return { flowFile, message: isTcp ? message : asDatagram(message) };
      },
    );
  },
});
