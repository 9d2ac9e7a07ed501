import { compileRegex, parseBigDecimal } from '@headrace/java-compat';
import { parseJson, stringifyJson } from '@headrace/expression/json';
import { property, serviceType } from '@headrace/sdk';
import type { Options, SchemaObject } from 'ajv';
import type Core from 'ajv/dist/core.js';

const VERSIONS = {
  DRAFT_4: 'Draft 4',
  DRAFT_6: 'Draft 6',
  DRAFT_7: 'Draft 7',
  DRAFT_2019_09: 'Draft 2019-09',
  DRAFT_2020_12: 'Draft 2020-12',
};

type Version = keyof typeof VERSIONS;
type Ajv = Core.default;

const VERSION_IN_URL: Readonly<Record<string, Version>> = {
  'draft-04': 'DRAFT_4',
  'draft-06': 'DRAFT_6',
  'draft-07': 'DRAFT_7',
  '2019-09': 'DRAFT_2019_09',
  '2020-12': 'DRAFT_2020_12',
};

export const schemaVersion = property.oneOf('JSON Schema Version', VERSIONS, {
  default: 'DRAFT_2020_12',
  formerly: 'Schema Version',
  description: 'For a schema that does not name its own in `$schema`. Up to Draft 7, `format` is checked too.',
});

/** Says what is wrong with a document, if anything. */
export type SchemaCheck = (document: unknown) => string | undefined;

export interface JsonSchemaRegistry {
  /** Throws if there is no schema of that name. */
  get(name: string): SchemaCheck;
}

export const JsonSchemaRegistry = serviceType<JsonSchemaRegistry>(
  'org.apache.nifi.schemaregistry.services.JsonSchemaRegistry',
);

/** In the plain values that Ajv works on. */
export function parsePlainJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Our parser allows comments and a byte order mark, and says where a fault is.
    return JSON.parse(stringifyJson(parseJson(text, { comments: true })));
  }
}

function javaPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const regex = compileRegex(pattern);
  return { test: (text) => regex.find(text), toString: () => pattern };
}

/** Ajv divides doubles, by which 0.07 is no multiple of 0.01. */
function isMultiple(divisor: number, value: number): boolean {
  const [dividend, unit] = [value, divisor].map((number) => parseBigDecimal(String(number)));
  if (!dividend || !unit) return false;
  const scale = Math.max(dividend.scale, unit.scale);
  const scaled = (decimal: typeof unit): bigint => decimal.unscaled * 10n ** BigInt(scale - decimal.scale);
  return unit.unscaled === 0n || scaled(dividend) % scaled(unit) === 0n;
}

async function createAjv(version: Version): Promise<Ajv> {
  const isOld = !version.startsWith('DRAFT_20');
  const options: Options = {
    strict: false,
    logger: false,
    allErrors: true,
    ownProperties: true,
    validateSchema: false,
    validateFormats: isOld,
    ignoreKeywordsWithRef: isOld,
    code: { regExp: Object.assign(javaPattern, { code: 'javaPattern' }) },
  };
  if (version === 'DRAFT_2020_12') return new (await import('ajv/dist/2020.js')).default.default(options);
  if (version === 'DRAFT_2019_09') return new (await import('ajv/dist/2019.js')).default.default(options);
  const { default: Draft } = (await (version === 'DRAFT_4' ? import('ajv-draft-04') : import('ajv'))).default;
  return (await import('ajv-formats')).default.default(new Draft(options));
}

/** It fetches nothing: a `$ref` to another document is an error. */
export async function compileSchema(text: string, defaultVersion: Version): Promise<SchemaCheck> {
  const schema = parsePlainJson(text) as SchemaObject;
  const named = /draft-0\d|20\d\d-\d\d/.exec(String(schema?.$schema))?.[0];
  const version = VERSION_IN_URL[named ?? ''] ?? defaultVersion;
  const ajv = await createAjv(version);
  if (version !== 'DRAFT_4') ajv.removeKeyword('id');
  ajv.removeKeyword('multipleOf').addKeyword({
    keyword: 'multipleOf',
    type: 'number',
    validate: isMultiple,
    errors: false,
    error: { message: ({ schema: divisor }) => `must be a multiple of ${divisor}` },
  });
  const validate = ajv.compile(schema);
  return (document) => {
    if (validate(document)) return undefined;
    const problems = validate.errors!.map(({ instancePath, message, params }) => {
      const extra: unknown = params.additionalProperty ?? params.unevaluatedProperty;
      return `${instancePath}: ${message}${typeof extra === 'string' ? ` ('${extra}')` : ''}`;
    });
    return `[${problems.join(', ')}]`;
  };
}
