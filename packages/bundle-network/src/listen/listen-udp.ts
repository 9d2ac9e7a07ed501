import { defineProcessor, property } from '@headrace/sdk';
import { PORT_RANGE } from '../properties.ts';
import { listenerStep } from './listener-step.ts';
import { KEEPS_MESSAGES, LISTENER, listenerProperties, NO_REPLAY, port } from './properties.ts';
import { receiveUdp } from './udp-receiver.ts';

const writes = {
  'udp.sender': "The sender's address, after a slash, as NiFi writes it.",
  'udp.sender.port': 'The port that it sent from.',
  'udp.port': 'The port that it sent to.',
};
const NAMES = Object.keys(writes);

/** Before NiFi 0.6 these tuned how datagrams were buffered, and joined as they happened to arrive. */
const FORMER_BUFFERING = [
  'Receive Timeout',
  'Max Buffer Size',
  'Receive Buffer Count',
  'Channel Reader Interval',
  'FlowFile Per Datagram',
  'FlowFile Size Trigger',
  'FlowFiles Per Session',
];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListenUDP',
  summary: 'Takes each UDP datagram as a message.',
  details: `${NO_REPLAY} The counter \`Datagrams Dropped\` has those that came while the queue was full.`,
  differences: [
    KEEPS_MESSAGES,
    'A datagram longer than Receive Buffer Size is taken whole. NiFi cuts it short.',
    'With the settings of a NiFi before 0.6, each datagram is a FlowFile. NiFi joined those that came together.',
  ],
  ...LISTENER,
  properties: {
    port,
    ...listenerProperties,
    socketBuffer: { ...listenerProperties.socketBuffer, formerly: 'Max size of UDP Buffer' },
    senderHost: property.text('Sending Host', {
      expressions: 'environment',
      description: 'Takes datagrams only from this host and Sending Host Port.',
    }),
    senderPort: property.integer('Sending Host Port', {
      ...PORT_RANGE,
      expressions: 'environment',
      description: 'Goes with Sending Host.',
    }),
  },
  migrate({ properties }) {
    for (const name of FORMER_BUFFERING) properties.delete(name);
  },
  relationships: ['success'],
  writes,
  validate({ senderHost, senderPort }, validation) {
    if (!senderHost !== !senderPort) validation.error('Set both Sending Host and Sending Host Port, or neither.');
  },
  create: (values, context) =>
    listenerStep<'success'>(values, context, {
      endpoint: `udp-${values.port}`,
      receive: (inbox) => receiveUdp(values, values.port, inbox, context),
      describe: (flowFile, sender) => flowFile.withValues(NAMES, [`/${sender.address}`, sender.port, values.port]),
      route: (flowFile, to) => to.success(flowFile),
    }),
});
