import { didYouMean } from '@headrace/expression';
import { charsetNamed, compileRegex, type Charset, type JavaRegex } from '@headrace/java-compat';
import { UnsupportedError } from '../errors.ts';
import { Secret } from '../secret.ts';
import type { ServiceType } from '../services/service-type.ts';
import { parseDataSize, parseDuration } from '../units.ts';
import { parseResources, type ResourceDefinition, type ResourceReferences } from './resource.ts';
import type { Property, PropertyOptions, ValueFor } from './types.ts';

interface RangeOptions extends PropertyOptions {
  readonly min?: number;
  readonly max?: number;
}

interface ChoiceOptions extends PropertyOptions {
  /** Values that NiFi allows and we cannot honour, each with the reason. */
  readonly unsupported?: Readonly<Record<string, string>>;
}

type NoOptions = Record<never, never>;

type Declare<T, Base = PropertyOptions> = <const Options extends Base = Base & NoOptions>(
  name: string,
  options?: Options,
) => Property<ValueFor<T, Options>>;

const declare =
  <T, Base extends PropertyOptions = PropertyOptions>(
    kind: string,
    parse: (text: string, options: Partial<Base>) => T,
    extra?: Partial<Property<never>>,
  ): Declare<T, Base> =>
  (name, options) => ({ ...options, name, kind, parse: (text) => parse(text, options ?? {}), ...extra });

function parseNumber(text: string, form: RegExp, noun: string, { min, max }: RangeOptions): number {
  const value = Number(text);
  if (!form.test(text.trim())) throw new Error(`expected ${noun}`);
  if (min !== undefined && value < min) throw new Error(`expected ${noun} of at least ${min}`);
  if (max !== undefined && value > max) throw new Error(`expected ${noun} of at most ${max}`);
  return value;
}

/** By value or by display name, in any case. A trailing `# comment`, as in a properties file, is left out. */
function choose(
  text: string,
  choices: Readonly<Record<string, string>>,
  unsupported: ChoiceOptions['unsupported'],
): string {
  if (Object.hasOwn(choices, text)) return text;
  const wanted = text.replace(/\s+#.*$/, '').trim();
  const matches = (name: string): boolean => name.toLowerCase() === wanted.toLowerCase();
  const found = Object.entries(choices).find((names) => names.some(matches));
  if (found) return found[0];
  const refused = Object.entries(unsupported ?? {}).find(([value]) => matches(value));
  if (refused) throw new UnsupportedError(refused[1]);
  const shown = Object.values(choices);
  throw new Error(`expected one of ${shown.map((name) => `"${name}"`).join(', ')}.${didYouMean(wanted, shown)}`);
}

/** The parser of text properties. The engine knows it, and saves the call. */
export const plainText = (text: string): string => text;

const BOOLEANS = { true: 'true', false: 'false' };

/** Declares properties. Each takes NiFi's name for the property, and options that also decide its type. */
export const property = {
  text: declare('text', plainText, { parse: plainText }),
  boolean: declare('boolean', (text) => choose(text, BOOLEANS, undefined) === 'true', { choices: BOOLEANS }),
  integer: declare<number, RangeOptions>('integer', (text, range) =>
    parseNumber(text, /^[+-]?\d+$/, 'a whole number', range),
  ),
  number: declare<number, RangeOptions>('number', (text, range) =>
    parseNumber(text, /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i, 'a number', range),
  ),
  /** In milliseconds. */
  duration: declare('duration', parseDuration),
  /** In bytes. */
  dataSize: declare('data size', parseDataSize),
  charset: declare<Charset>('charset', (text) => charsetNamed(text.trim())),
  regex: declare<JavaRegex>('regular expression', (text) => compileRegex(text)),
  /** Comma-separated, trimmed, without empty items. */
  list: declare('list', (text) => text.split(',').flatMap((item) => item.trim() || [])),
  secret: declare('secret', (text) => new Secret(text), { sensitive: true }),

  /** `choices` lists the values, or maps each value to the name that NiFi shows for it. */
  oneOf<const Choice extends string, const Options extends ChoiceOptions = NoOptions>(
    name: string,
    choices: readonly Choice[] | Readonly<Record<Choice, string>>,
    options?: Options,
  ): Property<ValueFor<Choice, Options>> {
    const named = (
      Array.isArray(choices) ? Object.fromEntries(choices.map((choice: Choice) => [choice, choice])) : choices
    ) as Record<string, string>;
    const parse = (text: string): string => choose(text, named, options?.unsupported);
    return { ...options, name, kind: 'choice', choices: named, parse };
  },

  /** For anything that compiles: a path, a query, a schema. `parse` throws an error that says what is wrong. */
  parsed<T, const Options extends PropertyOptions = NoOptions>(
    name: string,
    parse: (text: string, siblings: Readonly<Record<string, unknown>>) => T,
    options?: Options,
  ): Property<ValueFor<T, Options>> {
    return { ...options, name, kind: 'text', parse };
  },

  resource<const Options extends PropertyOptions = NoOptions>(
    name: string,
    resource: ResourceDefinition = {},
    options?: Options,
  ): Property<ValueFor<ResourceReferences, Options>> {
    return { ...options, name, kind: 'resource', resource, parse: (text) => parseResources(text, resource) };
  },

  /** A running controller service. In `validate` it is only a placeholder that shows whether it is set. */
  service<T, const Options extends PropertyOptions = NoOptions>(
    name: string,
    service: ServiceType<T>,
    options?: Options,
  ): Property<ValueFor<T, Options>> {
    return { ...options, name, kind: 'service', service, parse: (text) => text };
  },

  /** A pure tuning knob, such as a buffer size: accepted, and without effect on any result. */
  tuning(name: string, options?: Pick<PropertyOptions, 'formerly' | 'description'>): Property<undefined> {
    return { ...options, name, kind: 'tuning', parse: () => undefined };
  },

  /** A setting that we cannot honour: anything but its default is a validation error that gives the reason. */
  unsupported(
    name: string,
    reason: string,
    options?: Pick<PropertyOptions, 'formerly' | 'default' | 'when'> & { readonly sensitive?: boolean },
  ): Property<undefined> {
    const parse = (text: string): undefined => {
      if (text.trim().toLowerCase() !== (options?.default ?? '').toLowerCase()) throw new UnsupportedError(reason);
    };
    return { ...options, name, kind: 'unsupported', description: reason, parse };
  },
};
