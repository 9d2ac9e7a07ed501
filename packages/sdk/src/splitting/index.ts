import { ambient } from '@headrace/expression';
import { lazy, type FlowFile } from '../index.ts';

const SHARED_NAMES = ['fragment.identifier', 'fragment.count', 'segment.original.filename'];

export const INDEX_NAME = ['fragment.index'];

export const FRAGMENT_ATTRIBUTES = {
  'fragment.identifier': 'The same for all pieces of one FlowFile, and on the original.',
  'fragment.index': "The piece's position, from 1.",
  'fragment.count': 'The number of pieces. It is on the original too.',
  'segment.original.filename': "The original's filename.",
};

/** What the pieces of one FlowFile share. They leave before their number is known, so it is counted only on demand. */
export class Fragments {
  /** Make each piece a child of this. */
  readonly parent: FlowFile;
  private readonly source: FlowFile;
  private readonly identifier = lazy(() => ambient.uuid());
  private count: number | undefined = undefined;

  constructor(source: FlowFile, countAll: () => number) {
    this.source = source;
    const count = lazy(() => String(this.count ?? countAll()));
    this.parent = source.withValues(SHARED_NAMES, [
      this.identifier,
      count,
      lazy(() => source.attribute('filename') ?? ''),
    ]);
  }

  /** Gives the FlowFile for `original`. */
  finish(count: number): FlowFile {
    this.count = count;
    return this.source.withAttributes({ 'fragment.identifier': this.identifier, 'fragment.count': count });
  }
}
