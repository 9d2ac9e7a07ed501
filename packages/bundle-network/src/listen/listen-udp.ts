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

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListenUDP',
  summary: 'Takes each UDP datagram as a message.',
  details: `${NO_REPLAY} The counter \`Datagrams Dropped\` has those that came while the queue was full.`,
  differences: [KEEPS_MESSAGES, 'A datagram longer than Receive Buffer Size is taken whole. NiFi cuts it short.'],
  ...LISTENER,
  properties: {
    port,
    ...listenerProperties,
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
