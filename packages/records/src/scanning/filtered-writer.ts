import type { ContentWriter } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { RecordSetWriter } from '../services/records.ts';
import { memoryWriter } from './input-window.ts';

/** Writes a text format as UTF-8. */
export interface TextEncoder {
  write(batch: RecordBatch, out: ContentWriter): void;
  end(out: ContentWriter): void;
}

/** `filter` gets the whole characters of a batch at a time, to transcode or compress. */
export function textWriter(
  encoder: TextEncoder,
  out: ContentWriter,
  filter?: (bytes: Buffer) => Uint8Array,
): RecordSetWriter {
  const through = (write: (target: ContentWriter) => void): void => {
    if (filter === undefined) return write(out);
    const piece = memoryWriter();
    write(piece);
    out.writeBytes(filter(piece.finish().bytes()));
  };
  return {
    write: (batch) => through((target) => encoder.write(batch, target)),
    finish() {
      through((target) => encoder.end(target));
      return out.finish();
    },
  };
}
