import {
  ByteColumn,
  elementOf,
  isArrayValue,
  isMapValue,
  RecordValue,
  types,
  valueText,
  type DataType,
  type Field,
  type RecordBatch,
  type TimeFormats,
  type Value,
} from '@headrace/records';
import type { MarkupBuffer } from './markup-buffer.ts';
import { checkedName, fieldTags, tagFor, type Tag } from './tags.ts';

export interface MarkupStyle {
  readonly formats: TimeFormats;
  readonly suppress: 'never-suppress' | 'always-suppress' | 'suppress-missing';
  readonly pretty: boolean;
  readonly wrapping: 'use-property-as-wrapper' | 'use-property-for-elements' | 'no-wrapping';
  readonly arrayTag: string | undefined;
}

/** Turns values into elements. `depth` is how many elements are around each. */
export class RecordMarkup {
  private readonly out: MarkupBuffer;
  private readonly style: MarkupStyle;
  private readonly withExtras: boolean;

  constructor(out: MarkupBuffer, style: MarkupStyle, withExtras: boolean) {
    this.out = out;
    this.style = style;
    this.withExtras = withExtras;
  }

  /** A record of a batch, which is never suppressed. */
  row(tag: Tag, { schema, columns, provenance }: RecordBatch, row: number, depth: number): void {
    const { out } = this;
    const tags = fieldTags(schema);
    const inside = this.open(tag, depth);
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index]!;
      if (column instanceof ByteColumn) {
        const before = out.length;
        this.open(tags[index]!, depth + 1);
        if (out.addCell(column, row)) {
          this.close(tags[index]!);
          continue;
        }
        out.length = before;
      }
      this.member(tags[index]!, schema.fields[index]!, column.find(row), depth + 1);
    }
    if (this.withExtras) this.entries(provenance.extras?.(row), types.any, depth + 1);
    if (out.length > inside) this.margin(depth);
    this.close(tag);
  }

  private member(tag: Tag, { type, defaultValue }: Field, value: Value | undefined, depth: number): void {
    if (value !== undefined || !this.withExtras) this.element(tag, value ?? defaultValue ?? value, type, depth);
  }

  private element(tag: Tag, value: Value | undefined, type: DataType, depth: number): void {
    if (value === undefined) {
      if (this.style.suppress === 'never-suppress') this.parent(tag, null, type, depth);
    } else if (typeof value !== 'object') this.leaf(tag, value, type, depth);
    else if (value === null || value instanceof RecordValue) this.parent(tag, value, type, depth);
    else if (isArrayValue(value)) this.list(tag, value, elementOf(type, 'array'), depth);
    else if (value instanceof Uint8Array) this.list(tag, [...new Int8Array(value)], elementOf(type, 'array'), depth);
    else if (isMapValue(value)) this.parent(tag, value, type, depth);
    else this.leaf(tag, value, type, depth);
  }

  private leaf(tag: Tag, value: Value, type: DataType, depth: number): void {
    this.open(tag, depth);
    this.out.addText(valueText(value, type, this.style.formats));
    this.close(tag);
  }

  private parent(
    tag: Tag,
    value: RecordValue | ReadonlyMap<string, Value> | null,
    type: DataType,
    depth: number,
  ): void {
    const before = this.out.length;
    const inside = this.open(tag, depth);
    if (value instanceof RecordValue) this.members(value, depth + 1);
    else if (value !== null) this.entries(value, elementOf(type, 'map'), depth + 1);
    this.closeOrSuppress(tag, before, inside, depth);
  }

  private members({ schema, values, extras }: RecordValue, depth: number): void {
    const { fields } = schema;
    const tags = fieldTags(schema);
    for (let index = 0; index < fields.length; index++) this.member(tags[index]!, fields[index]!, values[index], depth);
    if (this.withExtras) this.entries(extras, types.any, depth);
  }

  private entries(entries: ReadonlyMap<string, Value> | undefined, type: DataType, depth: number): void {
    for (const [name, value] of entries ?? []) this.element(tagFor(name), value, type, depth);
  }

  private list(tag: Tag, items: readonly Value[], type: DataType, depth: number): void {
    const { wrapping, arrayTag } = this.style;
    if (wrapping === 'no-wrapping') return this.items(tag, items, type, depth);
    const other = tagFor(arrayTag!);
    const wrapper = wrapping === 'use-property-as-wrapper' ? other : tag;
    const before = this.out.length;
    const inside = this.open(wrapper, depth);
    this.items(wrapper === tag ? other : tag, items, type, depth + 1);
    this.closeOrSuppress(wrapper, before, inside, depth);
  }

  private items(tag: Tag, items: readonly Value[], type: DataType, depth: number): void {
    for (let index = 0; index < items.length; index++) this.element(tag, items[index], type, depth);
  }

  private margin(depth: number): void {
    if (this.style.pretty) this.out.addLine(depth * 2);
  }

  /** Returns where the element's content starts. */
  private open(tag: Tag, depth: number): number {
    this.margin(depth);
    this.out.add(tag.start);
    return this.out.length;
  }

  private close(tag: Tag): void {
    checkedName(tag);
    this.out.add(tag.end);
  }

  /** Only now is it known whether any child was written. */
  private closeOrSuppress(tag: Tag, before: number, inside: number, depth: number): void {
    const isEmpty = this.out.length === inside;
    if (!isEmpty) this.margin(depth);
    if (isEmpty && this.style.suppress === 'always-suppress') this.out.length = before;
    else this.close(tag);
  }
}
