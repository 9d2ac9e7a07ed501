import { existsSync } from 'node:fs';
import { compileRegex } from '@headrace/java-compat';
import {
  parseDataSize,
  parseDuration,
  parseResources,
  property,
  Secret,
  type Property,
  type ResourceDefinition,
} from '@headrace/sdk';

/** A `PropertyDescriptor`, as the host reports it. */
export interface Descriptor {
  readonly name: string;
  readonly displayName: string | null;
  readonly description: string;
  readonly required: boolean;
  readonly sensitive: boolean;
  readonly default: string | null;
  readonly allowed: readonly string[] | null;
  readonly scope: 'NONE' | 'ENVIRONMENT' | 'FLOWFILE_ATTRIBUTES';
  readonly validators: readonly string[];
  readonly resource: ResourceDefinition | null;
  readonly dependencies: readonly (readonly [name: string, values: string[]])[];
}

const expecting =
  (noun: string, isValid: (text: string) => boolean) =>
  (text: string): void => {
    if (!isValid(text)) throw new Error(`expected ${noun}`);
  };

const whole = (min: bigint, max: bigint): ((text: string) => void) =>
  expecting(
    `a whole number from ${min} to ${max}`,
    (text) => /^[+-]?\d+$/.test(text) && BigInt(text) >= min && BigInt(text) <= max,
  );

const [INT, LONG] = [2n ** 31n, 2n ** 63n];
const notEmpty = expecting('a value', (text) => text !== '');

/** By their names in `StandardValidators`. */
const VALIDATORS: Readonly<Record<string, (text: string) => unknown>> = {
  ALWAYS_VALID: () => {},
  NON_EMPTY_VALIDATOR: notEmpty,
  NON_EMPTY_EL_VALIDATOR: notEmpty,
  INTEGER_VALIDATOR: whole(-INT, INT - 1n),
  POSITIVE_INTEGER_VALIDATOR: whole(1n, INT - 1n),
  NON_NEGATIVE_INTEGER_VALIDATOR: whole(0n, INT - 1n),
  LONG_VALIDATOR: whole(-LONG, LONG - 1n),
  POSITIVE_LONG_VALIDATOR: whole(1n, LONG - 1n),
  PORT_VALIDATOR: whole(0n, 65_535n),
  NUMBER_VALIDATOR: (text) => property.number('').parse(text, {}),
  BOOLEAN_VALIDATOR: expecting('true or false', (text) => /^(true|false)$/i.test(text)),
  HOSTNAME_PORT_LIST_VALIDATOR: expecting('a list of host:port', (text) =>
    text.split(',').every((item) => /^\S+:\d{1,5}$/.test(item.trim())),
  ),
  URL_VALIDATOR: expecting('a URL', (text) => URL.canParse(text)),
  URI_VALIDATOR: expecting('a URI', (text) => /^[^\s"<>\\^`{|}]+$/.test(text)),
  REGULAR_EXPRESSION_VALIDATOR: (text) => compileRegex(text),
  REGULAR_EXPRESSION_WITH_EL_VALIDATOR: (text) => compileRegex(text),
  TIME_PERIOD_VALIDATOR: parseDuration,
  DATA_SIZE_VALIDATOR: parseDataSize,
  FILE_EXISTS_VALIDATOR: expecting('a path that exists', existsSync),
};

/** Apart from `dynamic`, and from the keys of a RecordTransform's services. */
export const keyOf = (name: string): string => `python:${name}`;

/** The value stays text, which the processor converts as it likes. */
export function propertyOf(descriptor: Descriptor): Property {
  const { name, displayName, description, required, sensitive, allowed, scope, validators, resource } = descriptor;
  const options = {
    description,
    required,
    default: descriptor.default ?? undefined,
    formerly: displayName ?? undefined,
    expressions: scope === 'NONE' ? undefined : ('flowfile' as const),
    when: Object.fromEntries(descriptor.dependencies.map(([other, values]) => [keyOf(other), values])),
  };
  if (allowed?.length) return property.oneOf(name, allowed, options);
  const check = (text: string): string => {
    if (sensitive) void new Secret(text);
    for (const validator of validators) VALIDATORS[validator]!(text);
    if (resource) parseResources(text, resource);
    return text;
  };
  return { ...property.parsed(name, check, options), sensitive, resource: resource ?? undefined };
}
