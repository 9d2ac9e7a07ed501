import {
  describeError,
  FlowFile,
  isInShare,
  property,
  type ProcessorContext,
  type Step,
  type Values,
} from '@headrace/sdk';
import { overlap } from '@headrace/sdk/overlap';
import { download } from './download.ts';
import { absolute, within } from './paths.ts';
import { KEEPS_CHANGED, Removals } from './removals.ts';
import { FILE_ATTRIBUTES, fileValues, findFiles, selectionProperties, type FoundFile } from './selection.ts';
import { Servers, type Protocol } from './servers.ts';
import { isDenied, isMissing } from './session.ts';

export const getProperties = {
  ...selectionProperties,
  interval: property.duration('Polling Interval', { default: '60 sec', description: 'Time between listings.' }),
  deletes: property.boolean('Delete Original', {
    default: 'true',
    description: 'Deletes each file when its transaction has committed. Otherwise every listing finds it again.',
  }),
  batchSize: property.integer('Max Selects', { default: '100', min: 1, description: 'Files read by one poll.' }),
  ordering: property.tuning('Use Natural Ordering', { description: 'The oldest file always comes first.' }),
};

export const GET = {
  input: 'forbidden',
  effect: 'reads',
  source: { shareable: true },
  relationships: ['success'],
  differences: [
    KEEPS_CHANGED,
    'A file that may not be read is skipped with a warning. In NiFi it holds up the others.',
    '`absolute.path` is the directory on the server. NiFi resolves a relative one against its own working directory.',
  ],
} as const;

export const getAttributes = (protocol: string): Record<string, string> => ({
  [`get${protocol}.remote.source`]: 'The server.',
  path: "The file's directory, starting as Remote Path does.",
  'absolute.path': 'The same, from the root.',
  ...FILE_ATTRIBUTES,
});

export function getStep(
  protocol: Protocol,
  values: Values<typeof getProperties>,
  context: ProcessorContext,
): Step<'success'> {
  const { interval, deletes, batchSize } = values;
  const server = new Servers(protocol).for();
  const names = Object.keys(getAttributes(protocol.name));
  const idOf = ({ directory, name }: FoundFile): string => within(directory, name);
  /** The next file is the last. */
  let queue: FoundFile[] = [];
  let listedAt: number | undefined;

  function taken(): Map<string, FoundFile> {
    const { transaction, mode } = context;
    return transaction.local(server, () => {
      const files = new Map<string, FoundFile>();
      const rollback = (): void => {
        if (mode === 'drain') queue = [...queue, ...[...files.values()].reverse()];
        else [queue, listedAt] = [[], undefined];
      };
      transaction.enlist({ phase: 'acknowledge', rollback });
      return files;
    });
  }

  return {
    async *poll(to) {
      const files = taken();
      if (context.startsDrain) [queue, listedAt] = [[], undefined];
      const isDue = listedAt === undefined || (context.mode !== 'drain' && performance.now() - listedAt >= interval);
      if (queue.length === 0 && !isDue) return;
      const session = await server.session();
      if (queue.length === 0) {
        queue = (await findFiles(session, values, context))
          .filter((file) => isInShare(context.share, file.name))
          .sort((a, b) => b.modifiedAt - a.modifiedAt || (a.name < b.name ? 1 : -1));
        listedAt = performance.now();
      }
      const batch = queue
        .splice(-batchSize)
        .reverse()
        .filter((file) => !files.has(idOf(file)));
      if (batch.length === 0 && queue.length === 0) return context.rest();
      for (const file of batch) files.set(idOf(file), file);
      const pathOf = (file: FoundFile): string => absolute(session, idOf(file));
      const reads = overlap(batch, (file) => download(session, pathOf(file), context, deletes), {
        limit: protocol.overlap,
      });
      for await (const { item: file, ...outcome } of reads) {
        if ('error' in outcome) {
          if (isDenied(outcome.error)) context.log.warn(`A file is skipped: ${describeError(outcome.error)}`);
          else if (!isMissing(outcome.error)) throw outcome.error;
          continue;
        }
        const { content, ...version } = outcome.result;
        if (deletes) Removals.of(context.transaction).add({ server, path: pathOf(file), context, ...version });
        const place = [within(file.directory, '') || '/', within(absolute(session, file.directory), '')];
        to.success(FlowFile.create(content).withValues(names, [server.login.host, ...place, ...fileValues(file)]));
        yield;
      }
    },
    hasMore: () => queue.length > 0,
    close: () => server.close(),
  };
}
