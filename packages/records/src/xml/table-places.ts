import type { ByteColumn } from '../batch/byte-column.ts';
import { packedMap } from '../batch/packed-map.ts';
import * as Check from '../scanning/check.ts';
import { checkFor } from '../scanning/numbers.ts';
import { Schema } from '../schema/schema.ts';
import { types, type DataType } from '../schema/types.ts';
import { hasFormats, type TimeFormats } from '../values/moment.ts';
import type { Value } from '../values/value.ts';
import { xmlName } from './names.ts';
import type { Namespaces } from './scanner.ts';
import { Tags, type Tag } from './table-tags.ts';

/** How the elements of a document become fields. */
export interface TableLayout {
  readonly schema: Schema;
  readonly formats: TimeFormats;
  /** The schema is provisional, so `decode` must see whatever might widen it. */
  readonly watches: boolean;
  /** Undefined if attributes are left out. */
  readonly attributePrefix: string | undefined;
  readonly contentField: string | undefined;
}

const MOST_TAGS = 10_000;
const MAX_DEPTH = 100;
const UNREAD = types.record(new Schema([]));

/** A field at any depth, with the tags that were met in it. Each is made when the document first has it. */
export class Place {
  /** In the record around it; -1 if it is not read. */
  readonly field: number;
  readonly path: readonly string[];
  readonly isList: boolean;
  /** Of one element. */
  readonly type: DataType;
  /** Set for a record. */
  readonly schema: Schema | undefined;
  /** The values of a record that has none yet. */
  readonly blank: readonly (Value | undefined)[];
  readonly check: number;
  readonly elements = new Tags<Place>();
  readonly attributes = new Tags<Place>();
  readonly members = new Map<number, Place>();
  /** Where the text of a record goes. */
  content: Place | undefined = undefined;
  /** The number of the last element that had it. */
  seenIn = 0;
  /** The number of its last element that had an attribute for a field. */
  filledIn = 0;
  /** The items of a list so far, in the element `seenIn`. */
  items: Value[] | undefined = undefined;
  /** Decodes its cells. */
  column: ByteColumn | undefined = undefined;

  constructor(field: number, path: readonly string[], type: DataType, textCheck: number) {
    this.field = field;
    this.path = path;
    this.isList = type.kind === 'array';
    this.type = type.kind === 'array' ? type.element : type;
    this.schema = this.type.kind === 'record' ? this.type.schema : undefined;
    this.blank = packedMap(this.schema?.fields ?? [], () => undefined);
    this.check = this.type.kind === 'string' ? textCheck : checkFor(this.type);
  }
}

/** Finds the place of each name. Undefined stands for whatever the short cut must leave to the full reader. */
export class Places {
  readonly record: Place;
  private readonly layout: TableLayout;
  private readonly namespaces: Namespaces;
  private readonly textCheck: number;
  private tagCount = 0;

  /** `namespaces` are those of the root element. */
  constructor(layout: TableLayout, namespaces: Namespaces) {
    this.layout = layout;
    this.namespaces = namespaces;
    this.textCheck = !layout.watches ? Check.text : hasFormats(layout.formats) ? Check.none : Check.textUnlikeOthers;
    this.record = new Place(0, [], types.record(layout.schema), this.textCheck);
  }

  /** Adds a tag to `tags`, which are the elements or the attributes of `parent`, or else the records. */
  learn(text: string, tags: Tags<Place>, parent: Place | undefined): Tag<Place> | undefined {
    const name = xmlName(text);
    if (name === undefined || ++this.tagCount > MOST_TAGS) return undefined;
    const isAttribute = tags === parent?.attributes;
    if (isAttribute && name.declares !== undefined) return tags.add(name, this.unread(parent));
    if (name.prefix !== '' && name.prefix !== 'xml' && !this.namespaces.get(name.prefix)) return undefined;
    if (parent === undefined) return tags.add(name, this.record);
    const place = isAttribute ? this.attribute(parent, name.local) : this.member(parent, name.local);
    return place && tags.add(name, place);
  }

  contentOf(parent: Place): Place | undefined {
    const { contentField } = this.layout;
    return (parent.content ??= contentField === undefined ? this.unread(parent) : this.member(parent, contentField));
  }

  private attribute(parent: Place, local: string): Place | undefined {
    const { attributePrefix } = this.layout;
    if (attributePrefix === undefined) return this.unread(parent);
    // Attributes decide which option of a choice an element is.
    if (parent.type.kind === 'choice' || parent.type.kind === 'array') return undefined;
    const place = this.member(parent, attributePrefix + local);
    const isExtra = place?.field === -1 && parent.schema?.field(local) !== undefined;
    return isExtra ? undefined : place;
  }

  private member(parent: Place, name: string): Place | undefined {
    const { schema, path, members } = parent;
    if (path.length >= MAX_DEPTH) return undefined;
    const index = schema?.indexOf(name) ?? -1;
    if (index < 0) return this.layout.watches ? undefined : this.unread(parent);
    if (!members.has(index))
      members.set(index, new Place(index, [...path, name], schema!.fields[index]!.type, this.textCheck));
    return members.get(index);
  }

  private unread({ path }: Place): Place {
    return new Place(-1, [...path, ''], UNREAD, Check.none);
  }
}
