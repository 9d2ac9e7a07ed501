import { batchesOf, RecordOutput, RecordReaderFactory, RecordSetWriterFactory } from '@headrace/records';
import { Content, defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { charset, unescaped } from '../properties.ts';
import { CHECKS_HOST_NAME, senderProperties, tls } from './properties.ts';
import { senderStep, type Outgoing } from './sender-step.ts';
import { tcpSender } from './tcp-sender.ts';

const writes = { 'record.count.transmitted': 'How many records were sent; 0 if the content was sent as it is.' };
const NAMES = Object.keys(writes);
const NO_RECORDS = [0];
const FOR_RECORDS = { required: true, when: { strategy: ['RECORD_ORIENTED'] } } as const;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutTCP',
  summary: 'Sends the content, or its records, over a TCP connection.',
  details: '`success` means that the system has taken the bytes. TCP does not tell whether the receiver has kept them.',
  differences: [
    'If the connection is reset before the commit, the transaction rolls back. NiFi counts the bytes as sent.',
    'Nothing is sent of a FlowFile with a record that cannot be read. NiFi sends those before it.',
    'JSON records stand on a line each, whatever the Output Grouping.',
    CHECKS_HOST_NAME,
  ],
  effect: 'writes',
  properties: {
    ...senderProperties,
    tls,
    connectionEach: property.boolean('Connection Per FlowFile', {
      default: 'false',
      description: 'Closes the connection after each FlowFile.',
    }),
    strategy: property.oneOf(
      'Transmission Strategy',
      { FLOWFILE_ORIENTED: 'FlowFile-oriented', RECORD_ORIENTED: 'Record-oriented' },
      { default: 'FLOWFILE_ORIENTED', description: 'Whether to send the content as it is, or its records.' },
    ),
    delimiter: property.parsed('Outgoing Message Delimiter', unescaped, {
      expressions: 'flowfile',
      when: { strategy: ['FLOWFILE_ORIENTED'] },
      description: 'Sent after each content. Write `\\n`, `\\r` and `\\t` so.',
    }),
    charset,
    reader: property.service('Record Reader', RecordReaderFactory, {
      ...FOR_RECORDS,
      description: 'Reads the content.',
    }),
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      ...FOR_RECORDS,
      description: 'Writes the records one after the other, with no array around them.',
    }),
  },
  relationships: ['success', 'failure'],
  writes,
  create(values, context) {
    const { delimiter, reader, writer } = values;
    const newContent = context.newContent.bind(context);
    const delimiterFor = (flowFile?: FlowFile): Content => Content.from(values.charset.encode(delimiter!(flowFile)));
    const constant = delimiter?.isConstant ? delimiterFor() : undefined;

    const asItIs = (flowFile: FlowFile): Outgoing => ({
      flowFile: flowFile.withValues(NAMES, NO_RECORDS),
      message: delimiter ? Content.concat([flowFile.content, constant ?? delimiterFor(flowFile)]) : flowFile.content,
    });

    async function asRecords(flowFile: FlowFile): Promise<Outgoing> {
      const records = await reader!.open(flowFile, { newContent });
      const output = new RecordOutput(await writer!.prepare(flowFile), newContent, records.schema, { single: true });
      for (const batch of batchesOf(records)) output.write(batch);
      const message = output.count > 0 ? output.finish() : Content.empty;
      return { flowFile: flowFile.withValues(NAMES, [output.count]), message };
    }

    return senderStep<never>(tcpSender(values, context), reader ? asRecords : asItIs);
  },
});
