import { CHUNK_SIZE, type Content } from '@headrace/sdk';
import { MalformedRecordError } from '../errors.ts';
import { failedAt } from '../values/coerce.ts';
import { LARGEST_BLOCK, type AvroCodec } from './codecs.ts';
import { unpack, type AvroContainer } from './container.ts';
import { AvroInput, EndOfInput } from './input.ts';

/** Takes up to `limit` datums from one buffer. */
export interface DatumSink<T> {
  readonly limit: number;
  /** A datum that is cut off at the end of a buffer is read again by the next sink. */
  read(row: number): void;
  finish(count: number): T;
}

/** `most` is the number of datums left in the buffer, or else of its bytes. */
export type OpenSink<T> = (input: AvroInput, most: number) => DatumSink<T>;

/** Feeds the datums of a data file to one sink after another. */
export function* containerDatums<T>(container: AvroContainer, codec: AvroCodec, open: OpenSink<T>): Generator<T, void> {
  let before = 0;
  for (const block of container.blocks()) {
    const input = unpack(block, codec);
    for (let left = block.count; left > 0;) {
      const sink = open(input, left);
      const count = Math.min(sink.limit, left);
      let row = 0;
      try {
        for (; row < count; row++) {
          sink.read(row);
          input.check();
        }
      } catch (cause) {
        throw failedAt(`Record ${before + row + 1}`, cause);
      }
      before += count;
      left -= count;
      yield sink.finish(count);
    }
    if (input.at < input.end) {
      throw new MalformedRecordError(`The Avro block has bytes left over after record ${before}. It is damaged.`);
    }
  }
}

/** The same for datums with nothing around them. */
export function* bareDatums<T>(content: Content, open: OpenSink<T>): Generator<T, void> {
  const { size } = content;
  for (let offset = 0, before = 0, wanted = CHUNK_SIZE; offset < size;) {
    const input = new AvroInput(content.slice(offset, offset + wanted));
    const mayGrow = offset + wanted < size && wanted < LARGEST_BLOCK;
    let done = 0;
    for (let isCut = false; !isCut && done < input.end;) {
      const sink = open(input, input.end - done);
      let row = 0;
      try {
        for (; row < sink.limit && done < input.end; row++, done = input.at) {
          sink.read(row);
          input.check();
          if (input.at === done) throw new MalformedRecordError('The schema describes no data, but there is some.');
        }
      } catch (cause) {
        isCut = cause instanceof EndOfInput && (mayGrow || (done > 0 && offset + wanted < size));
        if (!isCut) throw failedAt(`Record ${before + row + 1}`, cause);
      }
      before += row;
      if (row > 0) yield sink.finish(row);
    }
    offset += done;
    wanted = done === 0 ? Math.min(wanted * 4, LARGEST_BLOCK) : CHUNK_SIZE;
  }
}
