import type { Charset, JavaRegex } from '@headrace/java-compat';
import { DataLossError, type AttributeChanges, type Content, type ContentWriter, type Secret } from '@headrace/sdk';
import { formatFileTime } from '../files/file-attributes.ts';
import { entryPath } from './entry-names.ts';

export interface UnpackOptions {
  readonly filter: JavaRegex;
  readonly charset: Charset;
  readonly password: Secret | undefined;
  readonly allowsStoredWithDescriptor: boolean;
  readonly allowsMissingEnd: boolean;
  readonly newContent: () => ContentWriter;
}

export interface Unpacked {
  readonly attributes: AttributeChanges;
  readonly content: Content;
}

/** An archive that has been checked to its end, so that reading its entries will not fail halfway. */
export interface CheckedArchive {
  readonly count: number;
  readonly entries: Iterable<Unpacked>;
}

/** Yields now and then, as a step does. */
export type Unpacker = (
  content: Content,
  options: UnpackOptions,
) => Generator<void, CheckedArchive> | AsyncGenerator<void, CheckedArchive>;

const ENTRIES_PER_TURN = 1000;

/** For formats whose entries are slices: reads them all once, keeping nothing, and hands out a second reading. */
export function* checkByReading(read: () => Iterable<Unpacked>): Generator<void, CheckedArchive> {
  let count = 0;
  for (const _ of read()) if (++count % ENTRIES_PER_TURN === 0) yield;
  return { count, entries: read() };
}

/** An entry's file name, and its relative directory, if it has one. */
export function splitEntryName(name: string): { filename: string; directory: string | undefined } {
  const parts = entryPath(name);
  const filename = parts?.pop();
  if (parts === undefined || filename === undefined) {
    throw new DataLossError(`The entry ${JSON.stringify(name)} leads out of the archive. Skip it with File Filter.`);
  }
  return { filename, directory: [...(name.startsWith('./') ? ['.'] : []), ...parts].join('/') || undefined };
}

/** The attribute for a time, or nothing if the archive does not have it. */
export const timeAttribute = (name: string, time: Date | number | undefined): AttributeChanges =>
  time === undefined || Number.isNaN(+time) ? {} : { [name]: () => formatFileTime(+time) };
