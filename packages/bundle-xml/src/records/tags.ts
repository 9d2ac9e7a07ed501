import { excerpt, perSchema, TextCache, wordsOf, type Words } from '@headrace/records';
import { xmlName, type XmlName } from '@headrace/records/xml';
import { DataLossError } from '@headrace/sdk';

/** The element for a field. */
export interface Tag {
  readonly field: string;
  /** Undefined if XML has no such name, which fails only once the element is written. */
  readonly name: XmlName | undefined;
  readonly start: Words;
  readonly end: Words;
}

/** As in NiFi, the characters of markup are left out of a name. */
function parseTag(field: string): Tag {
  const name = xmlName(field.replace(/[/<>!&'"]/g, ''));
  return { field, name, start: wordsOf(name?.startTag ?? ''), end: wordsOf(name?.endTag ?? '') };
}

const tags = new TextCache<Tag>();

export const tagFor = (field: string): Tag => tags.get(field, parseTag);

export const fieldTags = perSchema(({ fields }) => Array.from(fields, ({ name }) => tagFor(name)));

export function checkedName({ field, name }: Tag): XmlName {
  if (name === undefined) throw new DataLossError(`${excerpt(field)} cannot be the name of an XML element. Rename it.`);
  return name;
}
