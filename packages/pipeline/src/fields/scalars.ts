import { compileScript, referenceTo } from '@headrace/bundle-pipeline/elements';
import { faultAt } from '@headrace/config/yaml';
import { describeError, parseDataSize, parseDuration, property, reveal, type Secret } from '@headrace/sdk';
import type { Field, JsonSchema } from './field.ts';

export const SCALAR: JsonSchema = { type: ['string', 'number', 'boolean'] };

const orPlaceholder = (schema: JsonSchema): JsonSchema => ({
  anyOf: [schema, { type: 'string', pattern: '[$#]\\{' }],
});

/** `example` stands in for a secret that is not read. */
function parsed<Value, Input>(
  schema: JsonSchema,
  parse: (text: string) => Value,
  example: string,
): Field<Value, [Input]> {
  return {
    schema: orPlaceholder(schema),
    read: (node, configuration) => configuration.parsed(node, parse) ?? parse(example),
  };
}

/** A secret that stands here is still masked in logs and errors, and left out of exports. */
export const text: Field<string, [string | Secret]> = {
  schema: SCALAR,
  read: (node, configuration) => reveal(configuration.text(node)),
};

export const secret: Field<Secret, [string | Secret]> = {
  schema: SCALAR,
  read: (node, configuration) => configuration.secret(node),
};

/** Text in which a bare `${name}` is not ours to fill in. */
export const nifiText: Field<string, [string]> = {
  schema: SCALAR,
  read: (node, configuration) => reveal(configuration.text(node, { besideExpressions: true })),
};

export const flag = parsed<boolean, boolean | 'true' | 'false'>(
  { enum: [true, false, 'true', 'false'] },
  (written) => property.boolean('').parse(written, {}) as boolean,
  'false',
);

export const integer = (min = 0): Field<number, [number]> =>
  parsed(
    { type: ['integer', 'string'], minimum: min, pattern: '^\\d+$' },
    (written) => property.integer('', { min }).parse(written, {}) as number,
    String(min),
  );

export const positiveNumber = parsed<number, number>(
  { type: ['number', 'string'], exclusiveMinimum: 0, pattern: '^[\\d.]+$' },
  (written) => property.number('', { min: 0.0001 }).parse(written, {}) as number,
  '1',
);

export const oneOf = <const Choice extends string>(
  choices: readonly Choice[],
  refused?: Readonly<Record<string, string>>,
): Field<Choice, [Choice]> =>
  parsed(
    { enum: [...new Set(choices.flatMap((choice) => [choice, choice.toLowerCase(), choice.toUpperCase()]))] },
    (written) => property.oneOf('', choices, { unsupported: refused }).parse(written, {}) as Choice,
    choices[0]!,
  );

const ISO_DURATION = /^P(?=.*\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/i;

/** `5s` or `PT5S` as milliseconds. */
function parseAnyDuration(written: string): number {
  const [whole, days = 0, hours = 0, minutes = 0, seconds = 0] = ISO_DURATION.exec(written.trim()) ?? [];
  if (!whole) return parseDuration(written);
  return (((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
}

/** As a NiFi property takes it. */
export const duration = parsed<string, string>(
  { type: 'string' },
  (written) => `${parseAnyDuration(written)} ms`,
  '1s',
);

export const dataSize = parsed<string, string | number>(
  { type: ['string', 'integer'] },
  (written) => `${/^\d+$/.test(written) ? written : parseDataSize(written)} B`,
  '1',
);

export interface Address {
  /** Without the colon. */
  readonly scheme?: string;
  /** An IPv6 address is in brackets. Empty if only a port is given. */
  readonly host: string;
  readonly port?: number;
  /** Empty, or from its first slash on. */
  readonly path: string;
}

function parseAddress(written: string): Address {
  const parts = /^(?:([a-z]+):\/\/)?(\[[\da-f:.]+\]|[\w.-]*)(?::(\d+))?(\/\S*)?$/i.exec(
    written.trim().replace(/^\d+$/, ':$&'),
  );
  const [, scheme, host = '', port, path = ''] = parts ?? [];
  if ((!host && !port) || Number(port) > 65_535) throw new Error('expected an address, such as "localhost:9990"');
  return { scheme: scheme?.toLowerCase(), host, port: port === undefined ? undefined : Number(port), path };
}

export const address: Field<Address, [address: string | Secret, port?: number]> = {
  ...parsed<Address, string>({ type: ['string', 'integer'] }, parseAddress, 'localhost:1'),
  join: ([host, port]) =>
    port === undefined ? host : `${reveal(host as string).replace(/^[\da-f]*:[\da-f:]*$/i, '[$&]')}:${port as number}`,
};

/** JavaScript in a file, or a function in code. */
export const code: Field<string, [string]> & { isCode: true } = {
  isCode: true,
  schema: { type: 'string' },
  read(node, configuration) {
    if (node.kind === 'given' && typeof node.value === 'function') return referenceTo(node.value, configuration);
    const script = nifiText.read(node, configuration);
    try {
      compileScript(script);
    } catch (error) {
      throw faultAt(node, `is not a valid script: ${describeError(error)}.`);
    }
    return script;
  },
};
