import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { recordProperties } from '@headrace/records';
import {
  defineProcessor,
  makeDirectory,
  property,
  replaceFile,
  syncDirectory,
  UnsupportedError,
  type Content,
} from '@headrace/sdk';
import { checkFileName, confinedPath } from '@headrace/sdk/paths';
import { PARQUET_DIFFERENCES, writingProperties } from './properties.ts';
import { writeAll } from './write-all.ts';

const ONLY_LOCAL =
  'HDFS and other Hadoop file systems are not supported; write to a local directory, or use ParquetRecordSetWriter before another sink';

function localPath(text: string): string {
  const path = text.replace(/^file:(?:\/\/)?/, '');
  if (/^[a-z][\w+.-]+:\//i.test(path)) throw new UnsupportedError(ONLY_LOCAL);
  return path;
}

function parseUmask(text: string): number {
  if (!/^[0-7]{1,4}$/.test(text.trim())) throw new Error('expected an octal number, such as 022');
  return parseInt(text, 8);
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.parquet.PutParquet',
  summary: "Writes a FlowFile's records to a Parquet file in a local directory.",
  differences: [
    ...PARQUET_DIFFERENCES,
    'An existing file with the same bytes counts as delivered, so that a replay does not fail.',
    'No `.crc` file is written.',
  ],
  effect: 'writes',
  properties: {
    reader: recordProperties.reader,
    directory: property.parsed('Directory', localPath, {
      description: 'A local path or a `file:` URL. It is created if it is missing.',
      required: true,
      expressions: 'flowfile',
    }),
    overwrites: property.boolean('Overwrite Files', {
      description: 'Whether an existing file is replaced.',
      formerly: 'overwrite',
      default: 'false',
    }),
    umask: property.parsed('Permissions Umask', parseUmask, {
      description: 'The permissions that new files do not get, in octal.',
      formerly: ['permissions-umask', 'Permissions umask'],
    }),
    ...writingProperties,
    crcFiles: property.tuning('Remove CRC Files', { description: 'None are written.', formerly: 'remove-crc-files' }),
    classpath: property.tuning('Additional Classpath Resources'),
    hadoop: property.unsupported('Hadoop Configuration Resources', ONLY_LOCAL),
    kerberos: property.unsupported('Kerberos User Service', ONLY_LOCAL, { formerly: 'kerberos-user-service' }),
    owner: property.unsupported('Remote Owner', ONLY_LOCAL, { formerly: 'remote-owner' }),
    group: property.unsupported('Remote Group', ONLY_LOCAL, { formerly: 'remote-group' }),
  },
  relationships: ['success', 'retry', 'failure'],
  writes: {
    'absolute.hdfs.path': 'The directory.',
    'hadoop.file.url': 'The `file:` URL of the file.',
    'record.count': 'The number of records.',
  },
  migrate({ properties }) {
    // A login means nothing to a local directory, and any other is refused. The schema is the reader's, as since NiFi 1.4.
    for (const name of properties.keys()) if (/^(kerberos[- ](?!user)|schema-)/i.test(name)) properties.delete(name);
  },
  async create({ reader, directory, overwrites, umask, codec }, context) {
    const encoding = await (await import('./write-parquet.ts')).parquetEncoding(codec);
    const directoryOf = confinedPath('Directory', directory);

    return async function* (flowFile, to) {
      let folder: string, path: string, content: Content, count: number;
      try {
        path = join((folder = directoryOf(flowFile)), checkFileName(flowFile.attribute('filename')));
        const records = await reader.open(flowFile, { newContent: () => context.newContent(), transient: true });
        [content, count] = yield* writeAll(records, encoding, context.newContent());
      } catch (error) {
        return to.failure(flowFile, error);
      }
      try {
        const existing = overwrites ? undefined : statSync(path, { throwIfNoEntry: false });
        if (existing && (existing.size !== content.size || !readFileSync(path).equals(content.bytes()))) {
          return to.failure.penalized(
            flowFile,
            new Error(`${path} exists, with other content. Change the filename or set Overwrite Files.`),
          );
        }
        const mode = umask === undefined ? undefined : 0o666 & ~umask;
        await makeDirectory(folder);
        await replaceFile(path, content, mode);
        if (mode !== undefined) chmodSync(path, mode);
        await syncDirectory(folder);
      } catch (error) {
        return to.retry.penalized(flowFile, error);
      }
      const url = `file:${pathToFileURL(path).pathname}`;
      to.success(
        flowFile.withAttributes({ 'absolute.hdfs.path': folder, 'hadoop.file.url': url, 'record.count': count }),
      );
    };
  },
});
