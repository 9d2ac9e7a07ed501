import { FlowFile, type ContentWriter } from '@headrace/sdk';
import { CommonAttributes, type AttributeStrategy, type CloseReason } from '@headrace/sdk/binning';
import type { Joiner, MergeFormat } from './merge-format.ts';

/** A merged FlowFile in the making. It keeps nothing of its parts but the first. */
export class Bundle {
  private readonly format: MergeFormat;
  private readonly first: FlowFile;
  private readonly writer: ContentWriter;
  private readonly joiner: Joiner;
  private readonly attributes: CommonAttributes;
  private count = 0;

  constructor(format: MergeFormat, strategy: AttributeStrategy, writer: ContentWriter, first: FlowFile) {
    this.format = format;
    this.first = first;
    this.writer = writer;
    this.joiner = format.begin(writer, first);
    this.attributes = new CommonAttributes(strategy, first);
  }

  /** Returns why the format left the FlowFile out, if it did. */
  add(flowFile: FlowFile): Error | undefined {
    this.count++;
    this.attributes.add(flowFile);
    return this.joiner.add(flowFile) ?? undefined;
  }

  finish(reason: CloseReason, openedAt: number): FlowFile {
    const mediaType = this.joiner.end();
    const { extension } = this.format;
    return FlowFile.create(this.writer.finish(), {
      ...this.attributes.result(),
      ...(extension !== undefined && { filename: this.name() + extension }),
      'mime.type': mediaType,
      'merge.count': this.count,
      'merge.bin.age': Date.now() - openedAt,
      'merge.reason': reason,
    });
  }

  /** Gives back the memory that the writer drew on. */
  discard(): void {
    this.writer.finish();
  }

  private name(): string {
    return this.first.attribute(this.count === 1 ? 'filename' : 'segment.original.filename') ?? uniqueNumber();
  }
}

let lastNumber = 0n;

/** Nanoseconds since 1970, so that no later run or reboot repeats a name. */
function uniqueNumber(): string {
  const now = BigInt(Date.now()) * 1_000_000n + (process.hrtime.bigint() % 1_000_000n);
  lastNumber = now > lastNumber ? now : lastNumber + 1n;
  return String(lastNumber);
}
