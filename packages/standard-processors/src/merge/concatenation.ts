import { readFileSync } from 'node:fs';
import { property, type FlowFile, type PerFlowFile, type Values } from '@headrace/sdk';
import { confinedPath } from '@headrace/sdk/paths';
import type { MergeFormat } from './merge-format.ts';

const delimiter = {
  expressions: 'flowfile',
  when: { format: ['Binary Concatenation'], delimiters: ['Filename', 'Text'] },
} as const;

export const delimiterProperties = {
  delimiters: property.oneOf('Delimiter Strategy', ['Filename', 'Text', 'Do Not Use Delimiters'], {
    default: 'Do Not Use Delimiters',
    when: { format: ['Binary Concatenation'] },
    description:
      "Whether Header, Demarcator and Footer are text or name files. They see the first FlowFile's attributes.",
  }),
  header: property.text('Header', { ...delimiter, formerly: 'Header File', description: 'Goes before the first.' }),
  footer: property.text('Footer', { ...delimiter, formerly: 'Footer File', description: 'Goes after the last.' }),
  demarcator: property.text('Demarcator', { ...delimiter, formerly: 'Demarcator File', description: 'Goes between.' }),
};

const NOTHING = Buffer.alloc(0);

export function concatenation(settings: Values<typeof delimiterProperties>): MergeFormat {
  function compile(name: string, text: PerFlowFile<string> | undefined): (first: FlowFile) => Buffer {
    if (text === undefined) return () => NOTHING;
    if (settings.delimiters === 'Text') return (first) => Buffer.from(text(first));
    const path = confinedPath(name, text);
    return (first) => readFileSync(path(first));
  }
  const headerFor = compile('Header', settings.header);
  const footerFor = compile('Footer', settings.footer);
  const demarcatorFor = compile('Demarcator', settings.demarcator);

  return {
    extension: '',
    begin(writer, first) {
      const demarcator = demarcatorFor(first);
      const footer = footerFor(first);
      let mediaType = first.attribute('mime.type');
      let isFirst = true;
      writer.writeBytes(headerFor(first));
      return {
        add(flowFile) {
          if (isFirst) isFirst = false;
          else if (demarcator.length === 1) writer.writeByte(demarcator[0]!);
          else if (demarcator.length > 1) writer.writeBytes(demarcator);
          writer.write(flowFile.content);
          if (mediaType !== undefined && mediaType !== flowFile.attribute('mime.type')) mediaType = undefined;
        },
        end() {
          writer.writeBytes(footer);
          return mediaType ?? 'application/octet-stream';
        },
      };
    },
  };
}
