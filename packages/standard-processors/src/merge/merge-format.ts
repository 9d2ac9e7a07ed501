import type { ContentWriter, FlowFile } from '@headrace/sdk';

/** Joins the FlowFiles of one bin, writing each as it arrives. */
export interface Joiner {
  /** Returns why it left a FlowFile out, having written none of it. Throwing rolls the transaction back. */
  add(flowFile: FlowFile): Error | void;
  /** Writes what follows the last FlowFile, and returns the media type. */
  end(): string;
}

export interface MergeFormat {
  /** Added to the merged filename. A format without one keeps the common filename. */
  readonly extension: string | undefined;
  /** Throwing fails `first`, which is otherwise also passed to `add`. */
  begin(writer: ContentWriter, first: FlowFile): Joiner;
}
