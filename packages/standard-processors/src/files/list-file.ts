import { accessSync, constants, statSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import { field, Moment, RecordBatch, RecordOutput, RecordSetWriterFactory, Schema, types } from '@headrace/records';
import { defineProcessor, FlowFile, formatDuration, property } from '@headrace/sdk';
import { LISTING_DIFFERENCE, listingProperties, ListingTracker, type ListedEntry } from '@headrace/sdk/listing';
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

interface Entry extends ListedEntry {
  readonly file: FoundFile;
  readonly stats: Stats;
}

const writes = { ...PLACE_ATTRIBUTES, 'file.size': 'Its size in bytes.', ...DETAIL_ATTRIBUTES };
const ALL_NAMES = Object.keys(writes);
const BASIC_NAMES = ALL_NAMES.slice(0, ALL_NAMES.indexOf('file.lastModifiedTime') + 1);
const FILES_PER_TURN = 1000;

const SCHEMA = new Schema([
  field('filename', types.string, { nullable: false }),
  field('path', types.string, { nullable: false }),
  field('directory', types.boolean, { nullable: false }),
  field('size', types.long, { nullable: false }),
  field('lastModified', types.timestamp, { nullable: false }),
  field('permissions', types.string),
  field('owner', types.string),
  field('group', types.string),
]);

/** As in NiFi, a local listing leaves permissions, owner and group null. */
const toRecords = (entries: readonly Entry[]): RecordBatch =>
  RecordBatch.fromRows(
    SCHEMA,
    entries.map(({ file, stats }) => {
      const modified = new Moment('timestamp', Math.floor(stats.mtimeMs));
      return [file.name, resolve(file.directory), false, stats.size, modified, null, null, null];
    }),
  );

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListFile',
  summary: 'Makes an empty FlowFile for each new or changed file in a directory, for FetchFile to fill.',
  differences: [
    LISTING_DIFFERENCE,
    'Changing a filter does not list again what has been listed. NiFi starts afresh.',
    'With a Minimum File Age of zero, a file dated in the future is listed. NiFi skips it until that date.',
  ],
  input: 'forbidden',
  effect: 'reads',
  properties: {
    ...selectionProperties,
    ...listingProperties,
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      formerly: 'record-writer',
      description: 'Makes one FlowFile with a record for each file.',
    }),
    details: property.boolean('Include File Attributes', {
      default: 'true',
      description: 'Also writes the owner, group, permissions, and times of creation and access.',
    }),
    slowAfter: property.duration('Max Directory Listing Time', {
      default: '3 mins',
      formerly: 'max-listing-time',
      expressions: 'environment',
      description: 'A slower listing logs a warning.',
    }),
    location: property.tuning('Input Directory Location'),
    trackPerformance: property.tuning('Track Performance', { formerly: 'track-performance' }),
    filesToTrack: property.tuning('Maximum Number of Files to Track', { formerly: 'max-performance-metrics' }),
    slowOperation: property.tuning('Max Disk Operation Time', { formerly: 'max-operation-time' }),
  },
  relationships: ['success'],
  writes,
  validate: validateSelection,
  async create(settings, context) {
    const { directory, writer, details, slowAfter } = settings;
    const { log } = context;
    const tracker = await ListingTracker.open(context, directory, settings);
    const names = details ? ALL_NAMES : BASIC_NAMES;

    function* list(): Generator<void, Entry[]> {
      const start = performance.now();
      const entries: Entry[] = [];
      for (const [index, file] of findFiles(settings, log).entries()) {
        const path = pathOf(file);
        try {
          accessSync(path, constants.R_OK);
          const stats = statSync(path);
          const entry = {
            id: path.slice(directory.length),
            modifiedAt: stats.mtimeMs,
            version: stats.size,
            file,
            stats,
          };
          if (hasWantedAgeAndSize(settings, stats)) entries.push(entry);
        } catch (error) {
          warnUnlessGone(log, path, error);
        }
        if ((index + 1) % FILES_PER_TURN === 0) yield;
      }
      const took = performance.now() - start;
      if (took > slowAfter) log.warn(`Listing ${directory} took ${formatDuration(took)}.`);
      return entries;
    }

    async function asRecords(entries: readonly Entry[], factory: RecordSetWriterFactory): Promise<FlowFile> {
      const output = new RecordOutput(await factory.prepare(), () => context.newContent(), SCHEMA);
      for (let start = 0; start < entries.length; start += FILES_PER_TURN) {
        output.write(toRecords(entries.slice(start, start + FILES_PER_TURN)));
      }
      return output.attachTo(FlowFile.create());
    }

    return {
      async *poll(to) {
        const listed = context.transaction.local(tracker, () => new Set<string>());
        // A merge may ask for more, and without tracking that would be the same files again.
        const entries = tracker.select(yield* list()).filter(({ id }) => !listed.has(id));
        for (const { id } of entries) listed.add(id);
        if (entries.length === 0) return context.rest();
        if (writer) return to.success(await asRecords(entries, writer));
        for (const { file, stats } of entries) {
          const place = [file.name, `${file.relativeDirectory || '.'}/`, file.directory];
          to.success(FlowFile.create().withValues(names, [...place, stats.size, ...detailValues(stats)]));
          yield;
        }
      },
    };
  },
});
