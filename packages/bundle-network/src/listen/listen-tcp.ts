import { defineProcessor, property } from '@headrace/sdk';
import { listenerStep } from './listener-step.ts';
import {
  FRAMING_DIFFERENCES,
  KEEPS_MESSAGES,
  LISTENER,
  listenerProperties,
  NO_REPLAY,
  port,
  tcpProperties,
} from './properties.ts';
import { receiveTcp } from './tcp-receiver.ts';

const writes = {
  'tcp.sender': "The sender's address.",
  'tcp.port': 'The port that it sent to.',
  'client.certificate.subject.dn': "The subject of the sender's certificate, if it showed one.",
  'client.certificate.issuer.dn': 'Its issuer.',
};
const NAMES = Object.keys(writes);

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListenTCP',
  summary: 'Takes delimited messages from TCP connections.',
  details: NO_REPLAY,
  differences: [KEEPS_MESSAGES, ...FRAMING_DIFFERENCES],
  ...LISTENER,
  properties: {
    port,
    ...listenerProperties,
    ...tcpProperties,
    pooling: property.tuning('Pool Receive Buffers', { formerly: 'pool-receive-buffers' }),
    handlers: property.tuning('Max Number of Receiving Message Handler Threads', { formerly: 'max-receiving-threads' }),
  },
  relationships: ['success'],
  writes,
  create: (values, context) =>
    listenerStep<'success'>(values, context, {
      endpoint: `tcp-${values.port}`,
      receive: (inbox) => receiveTcp(values, values.port, inbox, context.log),
      describe: (flowFile, { address, subject, issuer }) =>
        flowFile.withValues(NAMES, [address, values.port, subject, issuer]),
      route: (flowFile, to) => to.success(flowFile),
    }),
});
