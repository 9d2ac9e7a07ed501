import { field, Moment, RecordBatch, RecordOutput, RecordSetWriterFactory, Schema, types } from '@headrace/records';
import { FlowFile, property, type ProcessorContext, type Step, type Values } from '@headrace/sdk';
import { LISTING_DIFFERENCE, listingProperties, ListingTracker } from '@headrace/sdk/listing';
import { within } from './paths.ts';
import {
  FILE_ATTRIBUTES,
  fileValues,
  findFiles,
  permissionsOf,
  selectionProperties,
  type FoundFile,
} from './selection.ts';
import { Servers, type Protocol } from './servers.ts';

const FILES_PER_TURN = 1000;

const SCHEMA = new Schema([
  ...Object.entries({
    filename: types.string,
    path: types.string,
    directory: types.boolean,
    size: types.long,
    lastModified: types.timestamp,
  }).map(([name, type]) => field(name, type, { nullable: false })),
  ...['permissions', 'owner', 'group'].map((name) => field(name, types.string)),
]);

const toRecords = (files: readonly FoundFile[]): RecordBatch =>
  RecordBatch.fromRows(
    SCHEMA,
    files.map((file) => [
      file.name,
      file.directory,
      false,
      file.size,
      new Moment('timestamp', file.modifiedAt),
      permissionsOf(file) ?? null,
      file.owner ?? null,
      file.group ?? null,
    ]),
  );

const { strategy } = listingProperties;

export const listProperties = {
  ...selectionProperties,
  directory: { ...selectionProperties.directory, default: '.' },
  ...listingProperties,
  strategy: {
    ...strategy,
    parse: (text: string) => strategy.parse(text === 'time-window' ? 'window' : text, {}),
  },
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    formerly: 'record-writer',
    description: 'Makes one FlowFile with a record for each file.',
  }),
  minAge: property.duration('Minimum File Age', {
    default: '0 sec',
    description: 'Skips younger files, which may still be growing.',
  }),
  maxAge: property.duration('Maximum File Age', { description: 'Skips older files.' }),
  minSize: property.dataSize('Minimum File Size', { default: '0 B', description: 'Skips smaller files.' }),
  maxSize: property.dataSize('Maximum File Size', { description: 'Skips larger files.' }),
};

export const LIST = {
  input: 'forbidden',
  effect: 'reads',
  relationships: ['success'],
  differences: [LISTING_DIFFERENCE, 'A directory that links lead to in several ways is listed once.'],
} as const;

export const listAttributes = (protocol: string): Record<string, string> => ({
  [`${protocol}.remote.host`]: 'The server.',
  [`${protocol}.remote.port`]: 'Its port.',
  [`${protocol}.listing.user`]: 'The account.',
  path: "The file's directory, starting as Remote Path does.",
  'file.size': 'Its size in bytes.',
  ...FILE_ATTRIBUTES,
});

export async function listStep(
  protocol: Protocol,
  values: Values<typeof listProperties>,
  context: ProcessorContext,
): Promise<Step<'success'>> {
  const { writer, minAge, maxAge = Infinity, minSize, maxSize = Infinity } = values;
  const server = new Servers(protocol).for();
  const { host, port, username } = server.login;
  const tracker = await ListingTracker.open(context, `${server.url}/${values.directory}`, values);
  const names = Object.keys(listAttributes(protocol.name));

  function isWanted({ size, modifiedAt }: FoundFile): boolean {
    // The server's clock may be ahead of ours.
    const age = Math.max(Date.now() - modifiedAt, 0);
    return size >= minSize && size <= maxSize && age >= minAge && age <= maxAge;
  }

  return {
    async *poll(to) {
      const listed = context.transaction.local(tracker, () => new Set<string>());
      const entries = (await findFiles(await server.session(), values, context))
        .filter(isWanted)
        .map((file) => ({ ...file, id: within(file.directory, file.name), version: file.size }));
      // A merge may ask for more, and without tracking that would be the same files again.
      const files = tracker.select(entries).filter(({ id }) => !listed.has(id));
      if (files.length === 0) return context.rest();
      for (const { id } of files) listed.add(id);
      const output = writer && new RecordOutput(await writer.prepare(), () => context.newContent(), SCHEMA);
      for (let start = 0; start < files.length; start += FILES_PER_TURN) {
        const some = files.slice(start, start + FILES_PER_TURN);
        if (output) output.write(toRecords(some));
        for (const file of output ? [] : some) {
          const place = [host, port, username, file.directory || '.', file.size];
          to.success(FlowFile.create().withValues(names, [...place, ...fileValues(file)]));
        }
        yield;
      }
      if (output) to.success(output.attachTo(FlowFile.create()));
    },
    close: () => server.close(),
  };
}
