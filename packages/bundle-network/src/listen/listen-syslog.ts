import { parseSyslog } from '@headrace/records/syslog';
import { defineProcessor, property, type FlowFile, type Routes } from '@headrace/sdk';
import { protocol } from '../properties.ts';
import { listenerStep } from './listener-step.ts';
import {
  FRAMING_DIFFERENCES,
  KEEPS_MESSAGES,
  LISTENER,
  listenerProperties,
  NO_REPLAY,
  portOptions,
  tcpProperties,
} from './properties.ts';
import { receiveTcp } from './tcp-receiver.ts';
import { receiveUdp } from './udp-receiver.ts';

const ORIGIN = {
  'syslog.sender': "The sender's address.",
  'syslog.protocol': '`TCP` or `UDP`.',
  'syslog.port': 'The port that it sent to.',
  'mime.type': '`text/plain`.',
};
const PARTS = {
  'syslog.priority': 'The number that the message starts with.',
  'syslog.severity': 'Its lowest three bits.',
  'syslog.facility': 'Its other bits.',
  'syslog.version': 'The version, if the message has one.',
  'syslog.timestamp': 'The time, as it is written.',
  'syslog.hostname': 'The host that the message names.',
  'syslog.body': 'All after the host.',
  'syslog.valid': '`true` for a message that was parsed.',
};
const [ORIGIN_NAMES, PART_NAMES] = [Object.keys(ORIGIN), Object.keys(PARTS)];
const OVER_TCP = { protocol: ['TCP'] };

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListenSyslog',
  summary: 'Takes syslog messages over TCP or UDP, and puts their parts into attributes.',
  details: NO_REPLAY,
  differences: [KEEPS_MESSAGES, ...FRAMING_DIFFERENCES],
  ...LISTENER,
  properties: {
    protocol,
    tcpPort: property.integer('TCP Port', { ...portOptions, when: OVER_TCP, description: 'The port to listen on.' }),
    udpPort: property.integer('UDP Port', {
      ...portOptions,
      when: { protocol: ['UDP'] },
      description: 'The port to listen on.',
    }),
    ...listenerProperties,
    delimiter: { ...listenerProperties.delimiter, name: 'Message Delimiter', formerly: [] },
    ...tcpProperties,
    parse: property.boolean('Parse Messages', {
      default: 'true',
      description: 'Writes the parts of each message as attributes, and routes what is no syslog message to `invalid`.',
    }),
    keepAlive: property.tuning('Socket Keep Alive', { formerly: 'socket-keep-alive' }),
  },
  relationships: ['success', 'invalid'],
  writes: { ...ORIGIN, ...PARTS },
  migrate({ properties }) {
    const port = properties.get('Port');
    properties.delete('Port');
    // Only the one for the protocol applies, and a parameter may choose that.
    for (const name of ['TCP Port', 'UDP Port']) if (port && !properties.has(name)) properties.set(name, port);
  },
  validate({ parse, batchSize, protocol, tls }, validation) {
    if (parse && batchSize > 1) validation.error('Parse Messages needs a Max Batch Size of 1.');
    if (tls && protocol === 'UDP') validation.error('An SSL Context Service needs the Protocol TCP.');
  },
  create(values, context) {
    const { protocol, charset } = values;
    const port = (values.tcpPort ?? values.udpPort)!;

    /** Devices send all kinds of bytes. The content keeps them, so the attributes need not. */
    function textOf({ content }: FlowFile): string {
      try {
        return content.text(charset);
      } catch {
        const decoder = charset.looseDecoder();
        return decoder.write(content.bytes()) + decoder.end();
      }
    }

    function parse(flowFile: FlowFile, to: Routes<'success' | 'invalid'>): void {
      try {
        const { priority, severity, facility, version, timestamp, hostname, body } = parseSyslog(
          textOf(flowFile).replace(/\r?\n?$/, ''),
        );
        to.success(
          flowFile.withValues(PART_NAMES, [priority, severity, facility, version, timestamp, hostname, body, 'true']),
        );
      } catch (error) {
        to.invalid(flowFile, error);
      }
    }

    return listenerStep<'success' | 'invalid'>(values, context, {
      endpoint: `${protocol.toLowerCase()}-${port}`,
      receive: (inbox) =>
        protocol === 'TCP' ? receiveTcp(values, port, inbox, context.log) : receiveUdp(values, port, inbox, context),
      describe: (flowFile, { address }) => flowFile.withValues(ORIGIN_NAMES, [address, protocol, port, 'text/plain']),
      route: values.parse ? parse : (flowFile, to) => to.success(flowFile),
    });
  },
});
