import { defineProcessor } from '@headrace/sdk';
import { senderProperties } from './properties.ts';
import { senderStep } from './sender-step.ts';
import { asDatagram, udpSender } from './udp-sender.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutUDP',
  summary: 'Sends the content as one UDP datagram.',
  details: '`success` means that the system has taken the datagram. UDP does not tell whether it arrives.',
  effect: 'writes',
  properties: senderProperties,
  relationships: ['success', 'failure'],
  create: (values, { log }) =>
    senderStep<never>(udpSender(values, log), (flowFile) => ({ flowFile, message: asDatagram(flowFile.content) })),
});
