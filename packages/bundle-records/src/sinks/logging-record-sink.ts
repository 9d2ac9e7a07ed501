import { batchesOf, RecordOutput, recordProperties, RecordSinkService } from '@headrace/records';
import { defineService, property, type LogLevel } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.record.sink.LoggingRecordSink',
  summary: 'Logs each record, as its writer writes it.',
  differences: [
    "Each message is one record by itself. NiFi's have the marks between records too, such as JSON's commas.",
  ],
  provides: [RecordSinkService],
  properties: {
    writer: { ...recordProperties.writer, formerly: 'record-sink-record-writer' },
    level: property.oneOf('Log Level', ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL', 'NONE'], {
      description: 'The level of the messages.',
      formerly: 'logsink-log-level',
      default: 'INFO',
    }),
  },
  create({ writer, level: name }, { log }) {
    const level = name === 'NONE' ? undefined : name === 'FATAL' ? 'error' : (name.toLowerCase() as LogLevel);
    return {
      async send(records, { flowFile, newContent }) {
        const format = await writer.prepare(flowFile);
        let count = 0;
        for (const batch of batchesOf(records)) {
          count += batch.length;
          for (let row = 0; level && log.isEnabled(level) && row < batch.length; row++) {
            const output = new RecordOutput(format, newContent, records.schema, { single: true });
            output.write(batch.slice(row, row + 1));
            log[level](output.finish().bytes().toString().trimEnd());
          }
        }
        return count;
      },
    };
  },
});
