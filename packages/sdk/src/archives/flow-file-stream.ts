import type { ContentWriter } from '../content/content-writer.ts';
import { Content } from '../content/content.ts';
import type { FlowFile } from '../flow-file.ts';
import { ContentReader } from './content-reader.ts';

/** Starts each FlowFile in version 3. Version 2 is the same without it. */
const MAGIC = Buffer.from('NiFiFF3');
/** A two-byte length with this value means that a four-byte length follows. */
const LONG_LENGTH = 0xffff;

export interface PackagedFlowFile {
  readonly attributes: Readonly<Record<string, string>>;
  readonly content: Content;
}

function writeLength(writer: ContentWriter, length: number): void {
  writer.reserve(6);
  writer.position = writer.buffer.writeUInt16BE(Math.min(length, LONG_LENGTH), writer.position);
  if (length >= LONG_LENGTH) writer.position = writer.buffer.writeUInt32BE(length, writer.position);
}

export function writeFlowFileStream(writer: ContentWriter, flowFile: FlowFile, version: 2 | 3): void {
  const attributes = Object.entries(flowFile.attributes);
  if (version === 3) writer.writeBytes(MAGIC);
  writeLength(writer, attributes.length);
  for (const text of attributes.flat()) {
    writeLength(writer, Buffer.byteLength(text));
    writer.writeText(text);
  }
  writer.reserve(8);
  writer.position = writer.buffer.writeBigUInt64BE(BigInt(flowFile.size), writer.position);
  writer.write(flowFile.content);
}

export function* readFlowFileStream(content: Content, version: 2 | 3): Generator<PackagedFlowFile, void> {
  const format = `FlowFile stream (v${version})`;
  const reader = new ContentReader(content, format);
  const length = (): number => {
    const short = reader.bytes(2).readUInt16BE();
    return short === LONG_LENGTH ? reader.bytes(4).readUInt32BE() : short;
  };
  const text = (): string => Content.from(reader.bytes(length())).text();
  do {
    const start = reader.position;
    const count = version === 2 || reader.bytes(MAGIC.length).equals(MAGIC) ? length() : 0;
    if (count === 0) throw new Error(`The content is not a ${format}, or is damaged at byte ${start}.`);
    const attributes = new Map<string, string>();
    for (let left = count; left > 0; left--) attributes.set(text(), text());
    const size = Number(reader.bytes(8).readBigUInt64BE());
    yield { attributes: Object.fromEntries(attributes), content: reader.slice(size) };
  } while (reader.remaining > 0);
}
