import type { Content, ContentWriter } from '@headrace/sdk';

/** Turns bytes into other bytes, a piece at a time. Node's ciphers have this shape. */
export interface Transcoder {
  update(chunk: Buffer): Buffer;
  final(): Buffer;
}

export function* transcode(content: Content, transcoder: Transcoder, writer: ContentWriter): Generator<void, Content> {
  let left = content.size;
  for (const chunk of content.chunks()) {
    writer.writeBytes(transcoder.update(chunk));
    if ((left -= chunk.length) > 0) yield;
  }
  writer.writeBytes(transcoder.final());
  return writer.finish();
}
