import {
  compileDatePattern,
  compileRegex,
  doubleToString,
  floatToString,
  parseDouble,
  parseLong,
  type JavaRegex,
} from '@headrace/java-compat';
import { decodeText, didYouMean, type ResourceReferences, type Validation } from '@headrace/sdk';
import { STANDARD_PATTERNS } from './patterns.ts';

const REFERENCE = /%\{(\w+)(?::([\w:;,\-/\s.'[\]]+))?(?:=([^{}]+))?\}/g;
const GROUP_PREFIX = 'grokGroup';
const LONGEST_EXPANSION = 1_000_000;

/** A number or a boolean, from a reference with a type such as `%{INT:count:int}`. */
export class Typed {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

/** Null if its group took no part in the match. */
export type Capture = string | Typed | null;

type Convert = (text: string) => Capture | undefined;

interface Group {
  readonly name: string;
  readonly convert: Convert;
}

export class Grok {
  /** The names that the references give, in order. */
  readonly names = new Set<string>();
  private readonly regex: JavaRegex;
  private readonly groups: readonly (Group & { readonly index: number })[];

  /** Unless `namedOnly`, a reference without a name is captured under that of its pattern. */
  constructor(expression: string, patterns: ReadonlyMap<string, string>, namedOnly: boolean) {
    const groups = new Map<string, Group>();
    const known = new Map(patterns);
    const expand = (text: string, within: readonly string[]): string =>
      text.replace(REFERENCE, (_, pattern: string, label?: string, inline?: string) => {
        if (inline !== undefined) known.set(pattern, inline);
        const definition = known.get(pattern);
        if (definition === undefined)
          throw new Error(`There is no Grok pattern ${pattern}.${didYouMean(pattern, [...known.keys()])}`);
        if (within.includes(pattern)) throw new Error(`The Grok pattern ${pattern} contains itself.`);
        const [, name = pattern, type = 'string', format] =
          /^([^:;]+)(?:[:;]([^:;]+)(?:[:;](.*))?)?/.exec(label ?? '') ?? [];
        const isCaptured = name !== 'UNWANTED' && (label !== undefined || !namedOnly);
        const group = GROUP_PREFIX + groups.size;
        if (isCaptured) groups.set(group, { name, convert: converter(type, format) });
        if (isCaptured && label !== undefined) this.names.add(name);
        const expanded = expand(definition, [...within, pattern]);
        if (expanded.length > LONGEST_EXPANSION) throw new Error(`The Grok pattern ${pattern} is too large.`);
        return `(?${isCaptured ? `<${group}>` : ':'}${expanded})`;
      });
    this.regex = compileRegex(expand(expression, []));
    this.groups = [...this.regex.groupNames].map(([name, index]) => ({
      ...(groups.get(name) ?? { name, convert: unquoted }),
      index,
    }));
  }

  /** The captures of each name in the first match, if there is one. Text that is not of its type stays text. */
  match(text: string): Map<string, Capture[]> | undefined {
    const match = this.regex.exec(text);
    if (match === undefined) return undefined;
    const captures = new Map<string, Capture[]>();
    for (const { name, index, convert } of this.groups) {
      const found = match[index];
      const value = found === undefined ? null : (convert(found) ?? found);
      if (!captures.get(name)?.push(value)) captures.set(name, [value]);
    }
    return captures;
  }
}

function unquoted(text: string): string {
  const mark = text[0];
  return (mark === '"' || mark === "'") && text.indexOf(mark, 1) === text.length - 1 ? text.slice(1, -1) : text;
}

function converter(type: string, format: string | undefined): Convert {
  const typed =
    <T>(parse: (text: string) => T | undefined, print: (value: T) => string): Convert =>
    (text) => {
      const value = parse(text);
      return value === undefined ? undefined : new Typed(print(value));
    };
  switch (type.toLowerCase()) {
    case 'string':
      return unquoted;
    case 'byte':
    case 'short':
    case 'int':
    case 'long':
      return typed(parseLong, String);
    case 'float':
      return typed(parseDouble, floatToString);
    case 'double':
      return typed(parseDouble, doubleToString);
    case 'boolean':
      return (text) => new Typed(String(text.toLowerCase() === 'true'));
    case 'date':
    case 'datetime': {
      const pattern = compileDatePattern(format ?? "yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]", { zone: 'UTC' });
      return (text) => {
        const millis = pattern.parse(text.trim());
        return millis === undefined ? millis : new Date(millis).toISOString().replace('.000', '');
      };
    }
    default:
      throw new Error(`"${type}" is not a Grok type. Use int, long, float, double, boolean, datetime or string.`);
  }
}

export const ANY_RESOURCE = { url: true, text: true };

export const resourceLines = async (resource: ResourceReferences | undefined): Promise<string[]> =>
  (resource ? decodeText(await resource.asResource().read()) : '').split(/\r\n?|\n/);

/** The standard patterns, and those of a resource with a line `NAME pattern` for each. */
export async function loadPatterns(resource: ResourceReferences | undefined): Promise<Map<string, string>> {
  const own = (await resourceLines(resource)).flatMap((line) => {
    const [, name, pattern] = /^\s*(\w+)\s+(.*)$/.exec(line) ?? [];
    return name ? [[name, pattern!.trim()] as const] : [];
  });
  return new Map([...Object.entries(STANDARD_PATTERNS), ...own]);
}

/** Compiles, unless that would mean a download. */
export async function validateGrok(
  resources: readonly (ResourceReferences | undefined)[],
  compile: () => Promise<unknown>,
  validation: Validation,
): Promise<void> {
  if (resources.some((resource) => resource?.asResource().kind === 'url')) return;
  await compile().catch((error: Error) => validation.error(error.message));
}
