import { utf8 } from '@headrace/java-compat';
import {
  ByteColumn,
  Form,
  Moment,
  RecordSetWriterFactory,
  standardFormats,
  valueText,
  type RecordBatch,
} from '@headrace/records';
import { defineService, property, type FlowFile } from '@headrace/sdk';
import { dropSchemaProperties } from './fixed-schema.ts';

/** A number that is still bytes is already spelled as it would be written. */
function bareText({ cells, offset, stride, source }: ByteColumn, row: number): string {
  const cell = offset + row * stride;
  return source.text(cells[cell]!, cells[cell + 1]! >> Form.BITS);
}

export default defineService({
  type: 'org.apache.nifi.text.FreeFormTextRecordSetWriter',
  summary: 'Writes a line of text for each record, from a template.',
  differences: [
    'A timestamp keeps its fraction of a second. NiFi cuts it off.',
    'A character that the Character Set lacks fails the FlowFile. NiFi writes a question mark.',
  ],
  provides: [RecordSetWriterFactory],
  properties: {
    text: property.text('Text', {
      description: "The line. Its expressions see the record's fields, and then the FlowFile's attributes.",
      required: true,
      expressions: 'flowfile',
    }),
    charset: property.charset('Character Set', { description: 'The encoding of the text.', default: 'UTF-8' }),
  },
  migrate: dropSchemaProperties,
  create({ text, charset }) {
    function linesOf(batch: RecordBatch, flowFile: FlowFile | undefined): string {
      let row = 0;
      const evaluation = {
        variable(name: string): string | undefined {
          const column = batch.column(name);
          if (column instanceof ByteColumn && column.form(row) === Form.bare) return bareText(column, row);
          const value = column?.get(row) ?? null;
          if (value instanceof Moment && value.nanoOfSecond === 0) return value.format(standardFormats()[value.kind]);
          return value === null ? undefined : valueText(value, column!.type);
        },
      };
      let lines = '';
      for (; row < batch.length; row++) lines += `${text(flowFile, evaluation)}\n`;
      return lines;
    }

    return {
      prepare: (flowFile) => ({
        mimeType: 'text/plain',
        schema: undefined,
        attributes: () => ({}),
        open(_, out) {
          const encode = charset === utf8 ? (lines: string): string => lines : charset.encoder();
          return { write: (batch) => out.write(encode(linesOf(batch, flowFile))), finish: () => out.finish() };
        },
      }),
    };
  },
});
