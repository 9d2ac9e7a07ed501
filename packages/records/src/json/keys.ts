import { perSchema, type Schema } from '../schema/schema.ts';
import { jsonString } from './json-style.ts';

/** What precedes a field's value, `,"name":`, in two or more words of eight bytes. UTF-8 never reads as NaN, so they copy exactly. */
export interface Key {
  readonly words: Float64Array;
  readonly size: number;
}

export const newLine = (depth: number): string => `\n${'  '.repeat(depth)}`;

function keyOf(name: string, depth: number): Key {
  const bytes = Buffer.from(depth === 0 ? `,${jsonString(name)}:` : `,${newLine(depth)}${jsonString(name)} : `);
  const padded = new Uint8Array(Math.max(Math.ceil(bytes.length / 8) * 8, 16));
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  return {
    words: Float64Array.from({ length: padded.length / 8 }, (_, index) => view.getFloat64(index * 8, true)),
    size: bytes.length,
  };
}

const known = perSchema((): (readonly Key[] | undefined)[] => []);

/** Indented to `depth`, or compact if that is 0. */
export const keysOf = (schema: Schema, depth: number): readonly Key[] =>
  (known(schema)[depth] ??= schema.fields.map(({ name }) => keyOf(name, depth)));
