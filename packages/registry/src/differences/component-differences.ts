import { MASK, redact } from '@headrace/sdk';
import { z } from 'zod';
import { COMPONENT_TYPES, FIELD_DIFFERENCES } from './difference-types.ts';

/**
 * NiFi Registry's diff: literal, by identifier, and with layout and tuning in it. The diff by meaning, which leaves all
 * that out, is `@headrace/flow/diff`.
 */

const Difference = z.object({
  differenceType: z.string(),
  differenceTypeDescription: z.string(),
  changeDescription: z.string(),
  valueA: z.string().optional(),
  valueB: z.string().optional(),
});
type Difference = z.infer<typeof Difference>;

export const DifferenceGroup = z.object({
  componentId: z.string(),
  componentName: z.string().optional(),
  componentType: z.string(),
  processGroupId: z.string().optional(),
  differences: z.array(Difference),
});
type DifferenceGroup = z.infer<typeof DifferenceGroup>;

type Fields = Readonly<Record<string, unknown>>;
interface Component {
  readonly heading: Omit<DifferenceGroup, 'differences'>;
  readonly fields: Fields;
}

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});
const elementsOf = (value: unknown): Fields[] => Object.values(fieldsOf(value)).map(fieldsOf);

/** NiFi writes sets, and objects' keys, in any order. */
function textOf(value: unknown, ordered = false): string | undefined {
  if (typeof value !== 'object') return value === undefined ? undefined : `${value as string}`;
  if (value === null || Object.keys(value).length === 0) return undefined;
  const parts = Object.entries(value).flatMap(([key, part]) =>
    part === null ? [] : `${Array.isArray(value) ? '' : `${key}=`}${textOf(part) ?? ''}`,
  );
  return `[${(ordered ? parts : parts.sort()).join(', ')}]`;
}

function fieldText(fields: Fields, name: string): string | undefined {
  // An end of a connection repeats the name and comments of what it points at.
  if (name === 'source' || name === 'destination') return textOf(fieldsOf(fields[name]).id);
  return textOf(fields[name], ['prioritizers', 'bends', 'inheritedParameterContexts'].includes(name)) || undefined;
}

function componentsOf(snapshot: Fields): Map<string, Component> {
  const found = new Map<string, Component>();
  function add(fields: Fields, componentType: string, key: string, processGroupId?: string): void {
    const componentId = textOf(fields.identifier ?? fields.name) ?? '';
    found.set(key, {
      heading: { componentId, componentName: textOf(fields.name), componentType, processGroupId },
      fields,
    });
    for (const [list, type] of Object.entries(COMPONENT_TYPES)) {
      for (const child of elementsOf(fields[list])) add(child, type, `${key}/${textOf(child.identifier)}`, componentId);
    }
  }
  add(fieldsOf(snapshot.flowContents), 'Process Group', 'root');
  for (const [name, context] of Object.entries(fieldsOf(snapshot.parameterContexts))) {
    add(fieldsOf(context), 'Parameter Context', `context ${name}`);
  }
  return found;
}

function difference(differenceType: string, subject: string, valueA?: string, valueB?: string): Difference {
  const words = differenceType.toLowerCase().split('_');
  const show = (value: string | undefined): string => (value === undefined ? 'nothing' : `"${value}"`);
  return {
    differenceType,
    differenceTypeDescription: words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join(' '),
    changeDescription:
      (valueA ?? valueB) === undefined
        ? `${subject} was ${words.at(-1)}`
        : `${subject}: from ${show(valueA)} to ${show(valueB)}`,
    valueA,
    valueB,
  };
}

interface Entry {
  readonly value: string | undefined;
  readonly sensitive: boolean;
}

/** The named values of a component, by the first word of their differences' types. */
const NAMED_VALUES: Readonly<Record<string, (fields: Fields) => [string, Entry][]>> = {
  PROPERTY: ({ properties, propertyDescriptors }) =>
    Object.entries(fieldsOf(properties)).map(([name, value]) => [
      name,
      { value: textOf(value), sensitive: fieldsOf(fieldsOf(propertyDescriptors)[name]).sensitive === true },
    ]),
  PARAMETER: ({ parameters }) =>
    elementsOf(parameters).map(({ name, value, sensitive }) => [
      textOf(name) ?? '',
      { value: textOf(value) ?? '', sensitive: sensitive === true },
    ]),
  VARIABLE: ({ variables }) =>
    Object.entries(fieldsOf(variables)).map(([name, value]) => [name, { value: textOf(value), sensitive: false }]),
};

function* namedValueDifferences(a: Fields, b: Fields): Generator<Difference> {
  for (const [kind, read] of Object.entries(NAMED_VALUES)) {
    const [before, after] = [new Map(read(a)), new Map(read(b))];
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [was, is] = [before.get(name), after.get(name)];
      if (was?.value === is?.value) continue;
      const show = (value: string | undefined): string | undefined =>
        value && ((was?.sensitive || is?.sensitive) && !/^#\{[^}]*\}$/.test(value) ? MASK : redact(value));
      const changed = kind === 'PARAMETER' ? 'VALUE_CHANGED' : 'CHANGED';
      const change = was?.value === undefined ? 'ADDED' : is?.value === undefined ? 'REMOVED' : changed;
      yield difference(`${kind}_${change}`, name, show(was?.value), show(is?.value));
    }
  }
}

function* differencesOf(a: Component | undefined, b: Component | undefined): Generator<Difference> {
  if (!a || !b) return yield difference(a ? 'COMPONENT_REMOVED' : 'COMPONENT_ADDED', (a ?? b)!.heading.componentType);
  for (const [name, type] of Object.entries(FIELD_DIFFERENCES)) {
    const [was, is] = [fieldText(a.fields, name), fieldText(b.fields, name)];
    if (was !== is) yield difference(type, name, was, is);
  }
  yield* namedValueDifferences(a.fields, b.fields);
}

export function componentDifferences(snapshotA: unknown, snapshotB: unknown): DifferenceGroup[] {
  const [before, after] = [componentsOf(fieldsOf(snapshotA)), componentsOf(fieldsOf(snapshotB))];
  return [...new Map([...before, ...after])].flatMap(([key, { heading }]) => {
    const differences = [...differencesOf(before.get(key), after.get(key))];
    return differences.length > 0 ? [{ ...heading, differences }] : [];
  });
}
