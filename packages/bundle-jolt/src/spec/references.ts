import { getMember, isJsonNumber, isJsonObject, type JsonValue } from '@headrace/expression/json';
import { parseInteger } from '@headrace/java-compat';
import { truncated } from '../functions/numbers.ts';
import { remembering } from '../remembering.ts';
import { withLevel, type Key, type Scope } from './level.ts';
import { SpecError } from './spec-error.ts';

/** One step of a dotted path. A step that gives undefined leads nowhere for this value. */
export type Step =
  | { readonly kind: 'name'; readonly name: () => string | undefined; readonly constant?: string }
  | { readonly kind: 'index'; readonly index: () => number | undefined }
  | { readonly kind: 'append' };

export const unescape = (text: string): string => text.replace(/\\([^]?)/g, '$1');

/** The characters of a key that have their special meaning. */
export const unescapedPart = (text: string): string => text.replace(/\\[^]?/g, '');

/** `&`, `&2` or `&(2,1)`, and the same with `$`. */
export function parseReference(text: string): { up: number; group: number } {
  const match = /^.(?:(\d*)|\((\d+)(?:,(\d*))?\))$/.exec(text);
  if (!match) throw new SpecError(`"${text}" is not a reference such as ${text[0]}1 or ${text[0]}(1,2)`);
  return { up: Number(match[1] ?? match[2]), group: Number(match[3] ?? 0) };
}

export function compileReference(text: string, scope: Scope): () => Key {
  const { up, group } = parseReference(text);
  return withLevel(scope, up, ({ owner }) => {
    if (group === 0) return () => owner.key;
    return () => {
      const part = owner.groups?.[group];
      if (part === undefined)
        throw new Error(`${text} refers to star ${group} of "${owner.key}", which has no such star.`);
      return part;
    };
  });
}

/** Text with `&` references in it. */
export function compileTemplate(text: string, scope: Scope): () => string {
  const tokens = text.match(/&[\d(),]*|(?:\\[^]?|[^&\\])+/g)!;
  const parts = tokens.map((token) => (token[0] === '&' ? compileReference(token, scope) : unescape(token)));
  const [reference, another] = parts.filter((part) => typeof part === 'function');
  const build = (): string =>
    parts.reduce<string>((name, part) => name + (typeof part === 'string' ? part : part()), '');
  if (another) return build;
  if (parts.length === 1) return () => String(reference!());
  // Names recur, and a string that was used as a name before is much cheaper to use again than a new one.
  const nameFor = remembering<Key, string>(build);
  return () => nameFor(reference!());
}

/** `@name`, `@2` or `@(2,a.b[0])`: a value from the input. Undefined if there is none. */
export function compileLookup(text: string, scope: Scope): () => JsonValue | undefined {
  const inner = (text[1] === '(' ? /^@\((.+)\)$/s : /^@(.+)$/s).exec(text)?.[1] ?? '';
  const match = /^(?:(\d+)(?:,(.*))?|(\D.*))$/s.exec(inner);
  if (!match || /[@*]|\[\]/.test(inner))
    throw new SpecError(`"${text}" is not a lookup such as @name or @(1,user.name)`);
  const steps = compileSteps(match[2] ?? match[3] ?? '', scope);
  return withLevel(scope, Number(match[1] ?? 0), (level) => () => {
    let value: JsonValue | undefined = level.value;
    for (const step of steps) value = follow(value, step);
    return value;
  });
}

function follow(value: JsonValue | undefined, step: Step): JsonValue | undefined {
  if (step.kind === 'name') {
    const name = step.name();
    return name !== undefined && isJsonObject(value) ? getMember(value, name) : undefined;
  }
  const index = step.kind === 'index' ? step.index() : undefined;
  return index !== undefined && Array.isArray(value) ? value[index] : undefined;
}

const LOOKUP = String.raw`@\([^()]*\)`;
const SEGMENT = new RegExp(String.raw`${LOOKUP}|\[${LOOKUP}\]|(?:\[|\\[^]?|[^.\\])(?:\\[^]?|[^.[\\])*`, 'g');

export function compileSteps(path: string, scope: Scope): Step[] {
  for (const sign of '*$') {
    if (path.includes(sign) && !path.includes(`\\${sign}`)) {
      throw new SpecError(`the path "${path}" cannot hold ${sign}. Write \\\\${sign} for the character itself`);
    }
  }
  return (path.trim() === '' ? [] : (path.match(SEGMENT) ?? [])).map((segment) => compileStep(segment, scope));
}

function compileStep(text: string, scope: Scope): Step {
  if (text === '[]') return { kind: 'append' };
  if (text[0] === '[') return { kind: 'index', index: compileIndex(text, scope) };
  if (text[0] === '@') return { kind: 'name', name: compileLookedUpName(text, scope) };
  const special = unescapedPart(text);
  if (/^[#$]|[@*]/.test(special)) {
    throw new SpecError(`"${text}" cannot be a step of a path. Put \\\\ before a # or @ that is part of a name`);
  }
  if (special.includes('&')) return { kind: 'name', name: compileTemplate(text, scope) };
  const constant = unescape(text);
  return { kind: 'name', name: () => constant, constant };
}

function compileLookedUpName(text: string, scope: Scope): () => string | undefined {
  const lookUp = compileLookup(text, scope);
  return () => {
    const value = lookUp();
    if (isJsonNumber(value)) return truncated(value)?.toString();
    return typeof value === 'string' || typeof value === 'boolean' ? String(value) : undefined;
  };
}

export function asIndex(key: Key | undefined): number | undefined {
  const index = typeof key === 'string' ? parseInteger(key) : key;
  return index !== undefined && index >= 0 ? index : undefined;
}

function compileIndex(text: string, scope: Scope): () => number | undefined {
  const inner = /^\[([^[\]]+)\]$/.exec(text)?.[1] ?? '';
  if (/^#\d*$/.test(inner)) return withLevel(scope, Number(inner.slice(1)), (level) => () => level.owner.matches);
  if (inner[0] === '&' || inner[0] === '@') {
    const key = inner[0] === '&' ? compileReference(inner, scope) : compileLookedUpName(inner, scope);
    return () => asIndex(key());
  }
  const index = asIndex(inner);
  if (index === undefined) throw new SpecError(`"${text}" is not an index such as [], [0], [&1], [#2] or [@(1,at)]`);
  return () => index;
}
