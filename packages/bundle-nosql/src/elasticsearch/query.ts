import { jsonObject, parseJson, stringifyJson, type JsonValue } from '@headrace/expression/json';
import { property, type FlowFile, type PerFlowFile, type Property, type Values } from '@headrace/sdk';
import { jsonTextOf } from '@headrace/sdk/json';
import { targetProperties } from './target.ts';

const expressions = 'flowfile';
const built = { style: ['build'] };

type Part = PerFlowFile<JsonValue> | undefined;

export const queryPart = (name: string, formerly: string, member: string): Property<Part> =>
  property.parsed(name, (text) => (text.trim() ? parseJson(text) : null), {
    description: `The query's \`${member}\`, as JSON.`,
    formerly,
    expressions,
    when: built,
  });

export const queryProperties = {
  ...targetProperties,
  style: property.oneOf(
    'Query Definition Style',
    { full: 'FULL_QUERY', build: 'BUILD_QUERY' },
    {
      description: 'Whether the query is given whole or in parts.',
      formerly: 'el-rest-query-definition-style',
      default: 'full',
    },
  ),
  query: property.text('Query', {
    description: 'The body of the request. Without it, that is the content of the input, and a source sends `{}`.',
    formerly: 'el-rest-query',
    expressions,
    when: { style: ['full'] },
  }),
  clause: queryPart('Query Clause', 'el-rest-query-clause', 'query'),
  queryAttribute: property.text('Query Attribute', {
    description: 'An attribute that gets the query.',
    formerly: 'el-query-attribute',
    expressions,
  }),
  longestString: property.tuning('Max JSON Field String Length'),
};

export type QuerySettings = Omit<Values<typeof queryProperties>, 'dynamic'>;

/** The body of the request. `parts` are the members that join Query Clause, where the query is given in parts. */
export function queryFor(
  { style, query, clause }: QuerySettings,
  parts: Readonly<Record<string, Part>>,
  input: FlowFile | undefined,
): string {
  if (style === 'full') return (query ? query(input) : input && jsonTextOf(input.content))?.trim() || '{}';
  const given = Object.entries({ query: clause, ...parts }).map(([name, part]): [string, JsonValue] => [
    name,
    part?.(input) ?? null,
  ]);
  return stringifyJson(jsonObject(given.filter(([, value]) => value !== null)));
}
