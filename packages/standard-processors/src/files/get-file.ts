import { accessSync, closeSync, constants, unlinkSync } from 'node:fs';
import { defineProcessor, FlowFile, isInShare, property } from '@headrace/sdk';
import { DETAIL_ATTRIBUTES, detailValues } from './file-attributes.ts';
import {
  findFiles,
  hasWantedAgeAndSize,
  pathOf,
  PLACE_ATTRIBUTES,
  selectionProperties,
  validateSelection,
  warnUnlessGone,
  type FoundFile,
} from './file-selection.ts';
import { openRegularFile, Removals, type OpenFile } from './source-files.ts';

const writes = { ...PLACE_ATTRIBUTES, ...DETAIL_ATTRIBUTES };
const NAMES = Object.keys(writes);
const DEFAULT_BATCH = 10;
const LARGEST_GROWN_BATCH = 200;
/** A batch grows only while it has fewer bytes than this. */
const LIGHT_BATCH = 4 * 1024 * 1024;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.GetFile',
  summary: 'Reads the files in a directory, and deletes each once it has been delivered.',
  details: '`headrace run` takes the files that are there when it starts, in order of name, a batch per transaction.',
  differences: [
    'A file is deleted only when the whole transaction has committed, and not if it changed after it was read. NiFi deletes it first, so a later failure loses it.',
    'With a Minimum File Age of zero, a file dated in the future is read. NiFi skips it until that date.',
    'With Keep Source File, the directory may be read-only.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { shareable: true },
  properties: {
    ...selectionProperties,
    batchSize: property.integer('Batch Size', {
      default: `${DEFAULT_BATCH}`,
      min: 1,
      description: `Files read by one poll. Left at the default, it grows up to ${LARGEST_GROWN_BATCH} small files once \`headrace run\` has taken 100 files.`,
    }),
    keep: property.boolean('Keep Source File', {
      default: 'false',
      description: 'Leaves files in place, so that every listing finds them again.',
    }),
    interval: property.duration('Polling Interval', { default: '30 sec', description: 'Time between listings.' }),
  },
  relationships: ['success'],
  writes,
  validate: validateSelection,
  create(settings, context) {
    const { batchSize, keep, interval, recurse, pathFilter } = settings;
    const { log } = context;
    /** The next file is the last. */
    let queue: FoundFile[] = [];
    let listed = 0;
    let listedAt: number | undefined;

    /** The files that the current transaction has read, by path. */
    const taken = (): Map<string, FoundFile> =>
      context.transaction.local(settings, () => {
        const files = new Map<string, FoundFile>();
        const draining = context.mode === 'drain';
        context.transaction.enlist({
          phase: 'acknowledge',
          rollback() {
            if (draining) queue = queue.concat([...files.values()].reverse());
            else listedAt = undefined;
          },
        });
        return files;
      });

    const isListingDue = (): boolean =>
      listedAt === undefined || (context.mode !== 'drain' && performance.now() - listedAt >= interval);

    /** Each commit waits for the disk, so a drain that has a long backlog takes it in ever larger batches. */
    function nextBatchSize(): number {
      const grown =
        context.mode === 'drain' ? Math.min(Math.floor((listed - queue.length) / 10), LARGEST_GROWN_BATCH) : 0;
      return batchSize === DEFAULT_BATCH ? Math.max(batchSize, grown) : batchSize;
    }

    function list(): void {
      // Unlike ListFile, GetFile takes nothing from the top directory when it filters paths.
      const skipsTop = recurse && pathFilter !== undefined;
      queue = findFiles(settings, log)
        .filter((file) => !skipsTop || file.relativeDirectory !== '')
        .filter((file) => isInShare(context.share, file.name))
        .reverse();
      listed = queue.length;
      listedAt = performance.now();
    }

    function open(file: FoundFile): OpenFile | undefined {
      try {
        // A file that cannot be deleted would be delivered over and over.
        if (!keep) accessSync(file.directory, constants.W_OK);
        const opened = openRegularFile(pathOf(file));
        if (hasWantedAgeAndSize(settings, opened.stats)) return opened;
        closeSync(opened.descriptor);
      } catch (error) {
        warnUnlessGone(log, pathOf(file), error);
      }
      return undefined;
    }

    return {
      *poll(to) {
        const { transaction } = context;
        const files = taken();
        const removals = Removals.of(transaction);
        if (context.startsDrain || (queue.length === 0 && isListingDue())) list();
        const [usual, grown] = [files.size + batchSize, files.size + nextBatchSize()];
        for (let bytes = 0; files.size < (bytes < LIGHT_BATCH ? grown : usual) && queue.length > 0;) {
          const file = queue.pop()!;
          const path = pathOf(file);
          const opened = files.has(path) || removals.hasPath(path) ? undefined : open(file);
          if (opened === undefined) continue;
          const { descriptor, stats } = opened;
          files.set(path, file);
          bytes += stats.size;
          const content = transaction.adoptFile(path, descriptor, stats.size);
          if (!keep) removals.add(path, { stats, log, remove: unlinkSync });
          const values = [file.name, `${file.relativeDirectory}/`, file.directory, ...detailValues(stats)];
          to.success(FlowFile.create(content).withValues(NAMES, values));
          yield;
        }
      },
      hasMore: () => queue.length > 0,
    };
  },
});
