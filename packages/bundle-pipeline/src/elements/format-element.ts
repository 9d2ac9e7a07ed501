import { DataLossError, reveal, Secret } from '@headrace/sdk';

/** An element that also says which attributes its FlowFile has, for the sink or the component that gets it. */
export class Message<Body = unknown> {
  readonly body: Body;
  readonly attributes: Readonly<Record<string, string | undefined>>;

  constructor(body: Body, attributes: Readonly<Record<string, string | undefined>> = {}) {
    this.body = body;
    this.attributes = attributes;
  }
}

type ShowSecret = (secret: Secret) => string;

const DEEPEST = 1000;

/** Text and bytes stay as they are. Anything else becomes JSON, or throws if JSON cannot hold it. */
export function formatElement(element: unknown, showSecret: ShowSecret = reveal): string | Uint8Array {
  if (typeof element === 'string' || element instanceof Uint8Array) return element;
  if (element instanceof Message) return formatElement(element.body ?? '', showSecret);
  if (typeof element === 'number') return String(element);
  if (element instanceof Secret) return showSecret(element);
  return isPlain(element, 0) ? JSON.stringify(element) : exactJson(element, 0, showSecret);
}

function isPlain(value: unknown, depth: number): boolean {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || value === undefined) return true;
  if (typeof value !== 'object' || depth > DEEPEST) return Number.isFinite(value);
  if (Array.isArray(value)) return value.every((item) => isPlain(item, depth + 1));
  if (value.constructor !== Object) return false;
  for (const key in value) if (!isPlain((value as Record<string, unknown>)[key], depth + 1)) return false;
  return true;
}

/** For what `JSON.stringify` would refuse, or turn into `null` or `{}`. */
function exactJson(value: unknown, depth: number, showSecret: ShowSecret): string {
  if (depth > DEEPEST) throw new DataLossError(`An element contains itself, or is nested more than ${DEEPEST} deep.`);
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) {
    if (isPlain(value, depth)) return JSON.stringify(value ?? null);
    throw cannotHold(typeof value === 'number' ? String(value) : `a ${typeof value}`);
  }
  if (value instanceof Secret) return JSON.stringify(showSecret(value));
  if (value instanceof Promise) throw cannotHold('a promise');
  if (value instanceof Date && Number.isNaN(value.getTime())) throw cannotHold('an invalid date');
  if (value instanceof Error) return JSON.stringify(String(value));
  if ('toJSON' in value && typeof value.toJSON === 'function') return exactJson(value.toJSON(), depth + 1, showSecret);
  if (Symbol.iterator in value && !(value instanceof Map)) {
    return `[${Array.from(value as Iterable<unknown>, (item) => exactJson(item, depth + 1, showSecret)).join(',')}]`;
  }
  const members = (value instanceof Map ? [...value] : Object.entries(value)).flatMap(([key, member]) =>
    member === undefined ? [] : `${JSON.stringify(String(key))}:${exactJson(member, depth + 1, showSecret)}`,
  );
  return `{${members.join(',')}}`;
}

const cannotHold = (what: string): Error =>
  new DataLossError(`An element holds ${what}, which JSON cannot hold. Turn it into text in an earlier step.`);
