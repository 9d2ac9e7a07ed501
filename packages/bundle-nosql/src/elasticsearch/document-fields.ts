// What PutElasticsearchJson takes from the members of each document.
import {
  deleteMember,
  getMember,
  isJsonContainer,
  isJsonObject,
  setMember,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { property, type Values } from '@headrace/sdk';
import { WITH_SEVERAL } from './json-documents.ts';

const expressions = 'environment';
const retaining = { description: 'Whether that member stays in the document.', default: 'true' } as const;

export const fieldProperties = {
  pathMode: property.oneOf('Field Path Mode', ['Literal Field Name', 'Nested Field Path'], {
    description: 'Whether the fields below are names, or paths such as `meta/id`, in which `\\/` is a slash in a name.',
    default: 'Literal Field Name',
  }),
  idField: property.text('Identifier Field', {
    description: "The member that holds each document's id.",
    expressions,
    when: WITH_SEVERAL,
  }),
  keepsId: property.boolean('Retain Identifier Field', { ...retaining, when: { idField: [] } }),
  indexField: property.text('Index Field', {
    description: "The member that names each document's index. One without it goes to Index.",
    expressions,
  }),
  keepsIndex: property.boolean('Retain Index Field', { ...retaining, when: { indexField: [] } }),
  timeField: property.text('Timestamp Field', {
    description: 'The member that is copied to `@timestamp`.',
    expressions,
  }),
  keepsTime: property.boolean('Retain Timestamp Field', { ...retaining, when: { timeField: [] } }),
};

export interface DocumentFields {
  readonly id: string | undefined;
  readonly index: string | undefined;
  /** As it is to be sent. The one that was read is left as it is. */
  readonly document: JsonObject;
}

type Path = readonly string[];

export function fieldReader(
  settings: Omit<Values<typeof fieldProperties>, 'dynamic'>,
): (document: JsonObject) => DocumentFields {
  function pathOf(field: string | undefined): Path {
    if (!field?.trim()) return [];
    if (settings.pathMode === 'Literal Field Name') return [field];
    return (field.match(/(?:\\[\\/]|[^/])+/g) ?? []).map((name) => name.replace(/\\([\\/])/g, '$1'));
  }
  const [id, index, time] = [pathOf(settings.idField), pathOf(settings.indexField), pathOf(settings.timeField)];
  const dropped = [...(settings.keepsId ? [] : [id]), ...(settings.keepsIndex ? [] : [index])];

  return (read) => {
    let document = dropped.reduce(without, read);
    const timestamp = valueAt(read, time);
    if (timestamp !== null) {
      document = { ...(settings.keepsTime ? document : without(document, time)) };
      setMember(document, '@timestamp', timestamp);
    }
    return { id: textAt(read, id), index: textAt(read, index)?.trim() || undefined, document };
  };
}

function valueAt(document: JsonObject, path: Path): JsonValue {
  let value: JsonValue | undefined = path.length > 0 ? document : null;
  for (const name of path) value = isJsonObject(value) ? getMember(value, name) : null;
  return value ?? null;
}

function textAt(document: JsonObject, path: Path): string | undefined {
  const value = valueAt(document, path);
  if (isJsonContainer(value))
    throw new Error(`The member "${path.join('/')}" cannot be an id or an index: it is an object or an array.`);
  return value === null ? undefined : String(value);
}

/** An object that this leaves empty goes too. */
function without(object: JsonObject, [name, ...rest]: Path): JsonObject {
  const member = name === undefined ? undefined : getMember(object, name);
  if (name === undefined || member === undefined) return object;
  const copy = { ...object };
  if (rest.length > 0) {
    if (!isJsonObject(member)) return object;
    const inner = without(member, rest);
    if (inner === member) return object;
    setMember(copy, name, inner);
    if (Object.keys(inner).length > 0) return copy;
  }
  deleteMember(copy, name);
  return copy;
}
