import type { Content } from '@headrace/sdk';
import { ContentReader, damaged } from '@headrace/sdk/archives';

const SKIPPABLE = 0x184d2a5;

/** LZ4 and Zstandard files are rows of frames. For each that holds data, yields the reader just past its magic. */
export function* framesOf(content: Content, format: string, magic: number): Generator<ContentReader, void> {
  const reader = new ContentReader(content, `${format} data`);
  do {
    const found = reader.bytes(4).readUInt32LE();
    if (found === magic) yield reader;
    else if (found >>> 4 === SKIPPABLE) reader.skip(reader.bytes(4).readUInt32LE());
    else throw damaged(format, `no frame starts at byte ${reader.position - 4}`);
  } while (reader.remaining > 0);
}
