import {
  elementOf,
  excerpt,
  isArrayValue,
  isMapValue,
  RecordValue,
  TextCache,
  types,
  valueText,
  type DataType,
  type Schema,
  type TimeFormats,
  type Value,
} from '@headrace/records';
import { escapeText, xmlName, type XmlName } from '@headrace/records/xml';
import { DataLossError } from '@headrace/sdk';

export interface MarkupStyle {
  readonly formats: TimeFormats;
  readonly suppress: 'never-suppress' | 'always-suppress' | 'suppress-missing';
  readonly pretty: boolean;
  readonly wrapping: 'use-property-as-wrapper' | 'use-property-for-elements' | 'no-wrapping';
  readonly arrayTag: string | undefined;
}

const tags = new TextCache<XmlName>();

/** As in NiFi, the characters of markup are left out of a name. */
function parseTag(name: string): XmlName {
  const tag = xmlName(name.replace(/[/<>!&'"]/g, ''));
  if (tag === undefined) throw new DataLossError(`${excerpt(name)} cannot be the name of an XML element. Rename it.`);
  return tag;
}

export const tagFor = (name: string): XmlName => tags.get(name, parseTag);

/** Turns values into elements. `margin` is the line break and indentation before each, if any. */
export class RecordMarkup {
  private readonly style: MarkupStyle;
  private readonly withExtras: boolean;

  constructor(style: MarkupStyle, withExtras: boolean) {
    this.style = style;
    this.withExtras = withExtras;
  }

  indented(margin: string): string {
    return this.style.pretty ? `${margin}  ` : margin;
  }

  /** Empty if the value is suppressed. */
  element(name: string, value: Value | undefined, type: DataType, margin: string): string {
    const { formats, suppress, wrapping, arrayTag } = this.style;
    if (value === undefined && suppress !== 'never-suppress') return '';
    if (value === undefined || value === null) return this.around(name, '', margin);
    const inner = this.indented(margin);
    if (value instanceof RecordValue)
      return this.around(name, this.members(value.schema, value.values, value.extras, inner), margin);
    if (isMapValue(value)) return this.around(name, this.entries(value, elementOf(type, 'map'), inner), margin);
    if (isArrayValue(value) || value instanceof Uint8Array) {
      const items = isArrayValue(value) ? value : [...new Int8Array(value)];
      const [wrapper, each] = wrapping === 'use-property-for-elements' ? [name, arrayTag!] : [arrayTag!, name];
      const isWrapped = wrapping !== 'no-wrapping';
      const list = items
        .map((item) => this.element(each, item, elementOf(type, 'array'), isWrapped ? inner : margin))
        .join('');
      return isWrapped ? this.around(wrapper, list, margin) : list;
    }
    const { startTag, endTag } = tagFor(name);
    return margin + startTag + escapeText(valueText(value, type, formats)) + endTag;
  }

  members({ fields }: Schema, values: RecordValue['values'], extras: RecordValue['extras'], margin: string): string {
    let text = '';
    for (let index = 0; index < fields.length; index++) {
      const { name, type, defaultValue } = fields[index]!;
      if (this.withExtras && values[index] === undefined) continue;
      text += this.element(name, values[index] ?? defaultValue ?? values[index], type, margin);
    }
    return this.withExtras && extras ? text + this.entries(extras, types.any, margin) : text;
  }

  around(name: string, children: string, margin: string): string {
    if (children === '' && this.style.suppress === 'always-suppress') return '';
    const { startTag, endTag } = tagFor(name);
    return margin + startTag + (children && children + margin) + endTag;
  }

  private entries(entries: ReadonlyMap<string, Value>, type: DataType, margin: string): string {
    return [...entries].map(([name, value]) => this.element(name, value, type, margin)).join('');
  }
}
