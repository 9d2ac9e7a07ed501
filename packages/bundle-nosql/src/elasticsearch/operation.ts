import {
  isJsonContainer,
  isJsonObject,
  jsonObject,
  members,
  parseJson,
  stringifyJson,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';

const ACTIONS = ['create', 'delete', 'index', 'update', 'upsert'] as const;

export type Action = (typeof ACTIONS)[number];

export function parseAction(text: string): Action {
  const action = ACTIONS.find((name) => name === text.trim().toLowerCase());
  if (!action) throw new Error(`expected one of ${ACTIONS.join(', ')} as the operation`);
  return action;
}

/** For a script or for dynamic templates. Blank text and `{}` count as unset. */
export function parseOptionalObject(text: string): JsonObject | undefined {
  const value = text.trim() === '' ? {} : parseJson(text);
  if (!isJsonObject(value)) throw new Error('expected a JSON object');
  return Object.keys(value).length > 0 ? value : undefined;
}

export interface Operation {
  readonly action: Action;
  readonly index: string;
  readonly type: string | undefined;
  readonly id: string | undefined;
  readonly document: JsonObject;
  readonly script: JsonObject | undefined;
  readonly scriptedUpsert: boolean;
  readonly templates: JsonObject | undefined;
  /** More members of the action's line, such as `routing`. */
  readonly metadata: readonly (readonly [string, string | undefined])[];
}

/** Its lines of a bulk request. It throws for what would make the server refuse the whole request. */
export function bulkLines(operation: Operation): string {
  const { action, index, type, id, templates, metadata } = operation;
  if (index.trim() === '') throw new Error('The index is empty.');
  if (!id?.trim() && action !== 'index' && action !== 'create')
    throw new Error(`To ${action} a document, it needs an id.`);
  if (id && Buffer.byteLength(id) > LONGEST_ID) throw new Error(`The id is longer than ${LONGEST_ID} bytes.`);
  const named = [...metadata, ['_index', index], ['_type', type], ['_id', id]] as const;
  const target = jsonObject(named.filter((entry): entry is [string, string] => Boolean(entry[1]?.trim())));
  if (templates) target.dynamic_templates = templates;
  const head = `{"${action === 'upsert' ? 'update' : action}":${stringifyJson(target)}}\n`;
  return action === 'delete' ? head : `${head}${stringifyJson(bodyOf(operation))}\n`;
}

const LONGEST_ID = 512;

function bodyOf({ action, document, script, scriptedUpsert }: Operation): JsonObject {
  if (action === 'update') return script ? { script } : { doc: document };
  if (action !== 'upsert') return document;
  return script
    ? { script, scripted_upsert: scriptedUpsert, upsert: document }
    : { doc: document, doc_as_upsert: true };
}

const isEmpty = (value: JsonValue): boolean =>
  value === null || value === '' || (isJsonContainer(value) && Object.keys(value).length === 0);

/** Without the members, at any depth, that are null or empty. Arrays keep all their items. */
export function withoutEmpty<T extends JsonValue>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutEmpty) as T;
  if (!isJsonObject(value)) return value;
  const all = members(value).map(([name, member]) => [name, withoutEmpty(member)] as const);
  return jsonObject(all.filter(([, member]) => !isEmpty(member))) as T;
}
