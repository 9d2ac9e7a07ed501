import { wordsOf, type Words } from '../scanning/fixed-text.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { jsonString } from './json-style.ts';

export const newLine = (depth: number): string => `\n${'  '.repeat(depth)}`;

/** What precedes a field's value, `,"name":`. The writer copies two words without counting them. */
const keyOf = (name: string, depth: number): Words =>
  wordsOf(depth === 0 ? `,${jsonString(name)}:` : `,${newLine(depth)}${jsonString(name)} : `, 2);

const known = perSchema((): (readonly Words[] | undefined)[] => []);

/** Indented to `depth`, or compact if that is 0. */
export const keysOf = (schema: Schema, depth: number): readonly Words[] =>
  (known(schema)[depth] ??= schema.fields.map(({ name }) => keyOf(name, depth)));
