import { isBlank, javaTrim } from '@headrace/java-compat';
import {
  coerce,
  failedAt,
  isContainerType,
  optionsOf,
  perSchema,
  recordOf,
  RecordValue,
  types,
  type DataType,
  type Schema,
  type TimeFormats,
  type Value,
} from '@headrace/records';
import { DataLossError } from '@headrace/sdk';
import type { Element } from './elements.ts';

export interface ConversionSettings {
  readonly formats: TimeFormats;
  /** The field for text that stands beside attributes or elements. */
  readonly contentField: string | undefined;
  /** As in `ReadOptions`. */
  readonly lenient: boolean;
}

const PLAIN_INTEGER = /^(?:-?[1-9]\d{0,8}|0)$/;
const PLAIN_FRACTION = /^-?\d{1,15}\.\d{1,20}$/;

const blankValues = perSchema(({ fields }) => Array.from(fields, () => undefined));

const withContent = ({ children = [], text }: Element, name: string | undefined): readonly Element[] =>
  name === undefined || isBlank(text)
    ? children
    : [...children, { name, text, children: undefined, attribute: undefined }];

export function toRecord(element: Element, schema: Schema, settings: ConversionSettings): RecordValue {
  const { fields } = schema;
  const values: (Value | undefined)[] = blankValues(schema).slice();
  let unknown: Element[] | undefined;
  let index = -1;
  for (const child of withContent(element, settings.contentField)) {
    // Elements mostly come in the order of their fields.
    index = fields[index + 1]?.name === child.name ? index + 1 : schema.indexOf(child.name);
    if (index < 0) {
      // NiFi keeps an attribute that the schema names without its prefix, for a writer whose schema has the prefix.
      if (settings.lenient || (child.attribute !== undefined && schema.field(child.attribute)))
        (unknown ??= []).push(child);
      continue;
    }
    try {
      values[index] = added(values[index], child, fields[index]!.type, settings);
    } catch (cause) {
      if (!settings.lenient) throw failedAt(`Field "${child.name}"`, cause);
      values[index] = untypedMembers(withContent(element, settings.contentField), settings).get(child.name);
    }
  }
  return new RecordValue(schema, values, unknown && untypedMembers(unknown, settings));
}

/** A field's value after one more element of its name. */
function added(
  former: Value | undefined,
  element: Element,
  type: DataType,
  settings: ConversionSettings,
): Value | undefined {
  const list = type.kind === 'choice' ? type.options.find(({ kind }) => kind === 'array') : type;
  if (list?.kind === 'array' && (list === type || former !== undefined)) {
    const item = toValue(element, list.element, settings);
    if (item === null) return former;
    const items: Value[] = Array.isArray(former) ? former : former === undefined ? [] : [coerce(former, list.element)];
    items.push(item);
    return items;
  }
  const value = toValue(element, type, settings);
  if (value === null || former === undefined) return value ?? former;
  throw new DataLossError('The element repeats. Declare the field as an array.');
}

export function toValue(element: Element, type: DataType, settings: ConversionSettings): Value {
  const { text, children } = element;
  switch (type.kind) {
    case 'string':
      return element.attribute === undefined && isBlank(text) ? null : text;
    case 'int':
    case 'long':
      if (PLAIN_INTEGER.test(text)) return Number(text);
      break;
    case 'float':
      // A float holds any six digits.
      if (text.length <= 7 && PLAIN_FRACTION.test(text)) return Number(text);
      break;
    case 'double':
      if (PLAIN_FRACTION.test(text)) return Number(text);
      break;
    case 'boolean':
      if (text === 'true' || text === 'false') return text === 'true';
      break;
    case 'record': {
      const record = toRecord(element, type.schema, settings);
      return record.extras || record.values.some((value) => value !== undefined) ? record : null;
    }
    case 'map': {
      const entries = new Map<string, Value>();
      for (const child of children ?? []) {
        if (child.attribute !== undefined) continue;
        entries.set(child.name, added(entries.get(child.name) ?? undefined, child, type.element, settings) ?? null);
      }
      return entries.size > 0 ? entries : null;
    }
    case 'array':
      return added(undefined, element, type, settings) ?? null;
    case 'choice':
      return toOption(element, type.options, settings);
    default:
  }
  return isBlank(text) ? null : coerce(javaTrim(text), type, settings.formats);
}

function toOption(element: Element, options: readonly DataType[], settings: ConversionSettings): Value {
  const suited = options.filter((option) => isContainerType(option) === (element.children !== undefined));
  if (suited.length <= 1) return toValue(element, suited[0] ?? options[0]!, settings);
  const choice = types.choice(suited.flatMap(optionsOf));
  if (element.children !== undefined) return coerce(untyped(element, settings), choice, settings.formats);
  if (isBlank(element.text)) return null;
  const value = coerce(javaTrim(element.text), choice, settings.formats);
  return typeof value === 'string' ? element.text : value;
}

function untyped(element: Element, settings: ConversionSettings): Value {
  if (element.children === undefined) return isBlank(element.text) ? null : element.text;
  return recordOf(untypedMembers(withContent(element, settings.contentField), settings));
}

function untypedMembers(elements: readonly Element[], settings: ConversionSettings): Map<string, Value> {
  const members = new Map<string, Value>();
  for (const element of elements) {
    const [former, value] = [members.get(element.name), untyped(element, settings)];
    if (value === null) continue;
    if (Array.isArray(former)) former.push(value);
    else members.set(element.name, former === undefined ? value : [former, value]);
  }
  return members;
}
