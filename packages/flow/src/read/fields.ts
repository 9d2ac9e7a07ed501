import type { Place } from '@headrace/sdk';
import type { SourceMap } from './source-map.ts';
import { unreadable } from './unreadable.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Values are never quoted, as one may be a password. */
function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (value === null) return 'null';
  return typeof value === 'string' ? 'text' : typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** Checked access to one object of a flow document. Null counts as absent, and a wrong shape throws with its place. */
export class Fields {
  readonly #object: JsonObject;
  readonly #source: SourceMap;
  readonly #path: string;

  constructor(object: JsonObject, source: SourceMap, path = '') {
    this.#object = object;
    this.#source = source;
    this.#path = path;
  }

  get place(): Place {
    return this.#source.place(this.#object);
  }

  get keys(): string[] {
    return Object.keys(this.#object);
  }

  fail(key: string, fault: string): never {
    throw unreadable(`${this.#path}${key} ${fault}. Correct it, or export the flow again.`, this.place);
  }

  has(key: string): boolean {
    return this.#get(key) !== undefined;
  }

  isList(key: string): boolean {
    return Array.isArray(this.#get(key));
  }

  /** As in NiFi, a number or a boolean stands for its text. */
  text(key: string): string | undefined {
    const value = this.#get(key);
    if (value === undefined || typeof value === 'string') return value;
    if (typeof value === 'number') return this.#source.numberText?.(this.#object, key) ?? String(value);
    return typeof value === 'boolean' ? String(value) : this.#expected(key, 'text', value);
  }

  /** Like `text`, but empty is absent. */
  filled(key: string): string | undefined {
    return this.text(key) || undefined;
  }

  required(key: string): string {
    return this.filled(key) ?? this.fail(key, 'is missing');
  }

  number(key: string): number | undefined {
    const value = this.#get(key);
    if (value === undefined || value === '') return undefined;
    const number = typeof value === 'string' ? Number(value) : value;
    return typeof number === 'number' && Number.isFinite(number) ? number : this.#expected(key, 'a number', value);
  }

  flag(key: string): boolean | undefined {
    const value = this.choice(key, ['true', 'false']);
    return value === undefined ? undefined : value === 'true';
  }

  choice<const Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.filled(key);
    if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
    return this.fail(key, `is "${value}", but must be one of ${choices.join(', ')}`);
  }

  texts(key: string): string[] {
    return this.#list(key).map((item, index) =>
      typeof item === 'string' ? item : this.#expected(`${key}[${index}]`, 'text', item),
    );
  }

  child(key: string): Fields | undefined {
    const value = this.#get(key);
    return value === undefined ? undefined : this.#enter(key, value);
  }

  children(key: string): Fields[] {
    return this.#list(key).map((item, index) => this.#enter(`${key}[${index}]`, item));
  }

  /** The objects within the object at `key`, each with its name. */
  named(key: string): [name: string, fields: Fields][] {
    const map = this.child(key);
    return map ? map.keys.filter((name) => map.has(name)).map((name) => [name, map.child(name)!]) : [];
  }

  #get(key: string): unknown {
    return Object.hasOwn(this.#object, key) ? (this.#object[key] ?? undefined) : undefined;
  }

  #list(key: string): unknown[] {
    const value = this.#get(key) ?? [];
    return Array.isArray(value) ? value : this.#expected(key, 'a list', value);
  }

  #enter(step: string, value: unknown): Fields {
    if (!isObject(value)) this.#expected(step, 'an object', value);
    return new Fields(value, this.#source, `${this.#path}${step}.`);
  }

  #expected(key: string, expected: string, value: unknown): never {
    return this.fail(key, `must be ${expected}, but is ${describe(value)}`);
  }
}
