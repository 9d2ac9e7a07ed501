import { DataLossError, type FlowFile, type PerFlowFile } from '@headrace/sdk';
import { entryPath } from '../archives/entry-names.ts';
import { writeFlowFileStream } from '@headrace/sdk/archives';
import { writeFlowFileTar } from '../archives/flow-file-tar.ts';
import { TarWriter } from '../archives/tar.ts';
import { ZipWriter } from '@headrace/sdk/archives';
import type { MergeFormat } from './merge-format.ts';

/** Calls `write` with the FlowFile's name in an archive, or returns why it can have none. */
function named(flowFile: FlowFile, keepPath: boolean, write: (name: string) => Error | void): Error | undefined {
  const name = `${keepPath ? (flowFile.attribute('path') ?? '') : ''}/${flowFile.attribute('filename') ?? ''}`;
  const parts = entryPath(name);
  if (parts?.length) return write(parts.join('/')) ?? undefined;
  return new DataLossError(`"${name.replace(/^\//, '')}" is no name for an archive entry. Change filename or path.`);
}

function parseInstant(text: string): Date {
  const time = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:?\d\d)$/.test(text) ? Date.parse(text) : NaN;
  return Number.isNaN(time) ? new Date() : new Date(time);
}

export const tarFormat = (keepPath: boolean, modifiedAt: PerFlowFile<string>): MergeFormat => ({
  extension: '.tar',
  begin(writer) {
    const tar = new TarWriter(writer);
    return {
      add: (flowFile) =>
        named(flowFile, keepPath, (name) => {
          // NiFi reads this attribute as a decimal number.
          const mode = /^\d{1,6}$/.exec(flowFile.attribute('tar.permissions') ?? '')?.[0];
          tar.add(name, flowFile.content, parseInstant(modifiedAt(flowFile)), mode ? Number(mode) : undefined);
        }),
      end() {
        tar.end();
        return 'application/tar';
      },
    };
  },
});

export const zipFormat = (keepPath: boolean, level: number): MergeFormat => ({
  extension: '.zip',
  begin(writer) {
    const zip = new ZipWriter(writer, level);
    return {
      add: (flowFile) => named(flowFile, keepPath, (name) => zip.add(name, flowFile.content)),
      end() {
        zip.end();
        return 'application/zip';
      },
    };
  },
});

const streamFormat = (version: 2 | 3): MergeFormat => ({
  extension: '.pkg',
  begin: (writer) => ({
    add: (flowFile) => writeFlowFileStream(writer, flowFile, version),
    end: () => `application/flowfile-v${version}`,
  }),
});

const flowFileTarFormat: MergeFormat = {
  extension: '.pkg',
  begin(writer) {
    let count = 0;
    return {
      add: (flowFile) =>
        count++ === 0
          ? writeFlowFileTar(writer, flowFile)
          : new DataLossError('FlowFile Tar, v1 holds one FlowFile. Use FlowFile Stream, v3, or bins of one entry.'),
      end: () => 'application/flowfile-v1',
    };
  },
};

export const packageFormats = {
  'FlowFile Stream, v3': streamFormat(3),
  'FlowFile Stream, v2': streamFormat(2),
  'FlowFile Tar, v1': flowFileTarFormat,
};
