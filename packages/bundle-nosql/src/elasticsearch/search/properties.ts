import { parseJson, type JsonValue } from '@headrace/expression/json';
import { property, type PerFlowFile, type Property, type Values } from '@headrace/sdk';
import { connectionProperty } from '../connection.ts';

const expressions = 'flowfile';
const built = { style: ['build'] };
const SPLITS = { 'splitUp-yes': 'PER_HIT', 'splitUp-no': 'PER_RESPONSE' };

const part = (name: string, formerly: string, member: string): Property<PerFlowFile<JsonValue> | undefined> =>
  property.parsed(name, (text) => (text.trim() ? parseJson(text) : null), {
    description: `The query's \`${member}\`, as JSON.`,
    formerly,
    expressions,
    when: built,
  });

const splitOptions = {
  description:
    'A FlowFile for each hit, an array for each answer, or where there are pages, JSON lines for the whole query.',
  formerly: 'el-rest-split-up-hits',
  default: 'splitUp-no',
} as const;

export const searchProperties = {
  connection: connectionProperty,
  index: property.text('Index', {
    description: 'The indexes to search.',
    formerly: 'el-rest-fetch-index',
    required: true,
    expressions,
  }),
  type: property.text('Type', {
    description: 'The mapping type, for servers before version 7.',
    formerly: 'el-rest-type',
    expressions,
  }),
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
    description: 'The body of the search. Without it, that is the content of the input, and a source finds all.',
    formerly: 'el-rest-query',
    expressions,
    when: { style: ['full'] },
  }),
  clause: part('Query Clause', 'el-rest-query-clause', 'query'),
  size: part('Size', 'es-rest-size', 'size'),
  sort: part('Sort', 'es-rest-query-sort', 'sort'),
  aggregations: part('Aggregations', 'es-rest-query-aggs', 'aggs'),
  fields: part('Fields', 'es-rest-query-fields', 'fields'),
  scriptFields: part('Script Fields', 'es-rest-query-script-fields', 'script_fields'),
  queryAttribute: property.text('Query Attribute', {
    description: 'An attribute that gets the query.',
    formerly: 'el-query-attribute',
    expressions,
  }),
  longestString: property.tuning('Max JSON Field String Length'),
  hitSplit: property.oneOf('Search Results Split', SPLITS, splitOptions),
  hitFormat: property.oneOf('Search Results Format', ['FULL', 'SOURCE_ONLY', 'METADATA_ONLY'], {
    description: 'What to keep of each hit.',
    formerly: 'el-rest-format-hits',
    default: 'FULL',
  }),
  aggregationSplit: property.oneOf('Aggregation Results Split', SPLITS, {
    description: 'A FlowFile for each aggregation, or one for all.',
    formerly: 'el-rest-split-up-aggregations',
    default: 'splitUp-no',
  }),
  aggregationFormat: property.oneOf('Aggregation Results Format', ['FULL', 'BUCKETS_ONLY', 'METADATA_ONLY'], {
    description: 'What to keep of each aggregation.',
    formerly: 'el-rest-format-aggregations',
    default: 'FULL',
  }),
  outputsNoHits: property.boolean('Output No Hits', {
    description: 'Whether a query that finds nothing gives an empty FlowFile.',
    formerly: 'el-rest-output-no-hits',
    default: 'false',
  }),
};

export const pagedProperties = {
  ...searchProperties,
  hitSplit: property.oneOf('Search Results Split', { ...SPLITS, 'splitUp-query': 'PER_QUERY' }, splitOptions),
  paging: property.oneOf(
    'Pagination Type',
    { 'pagination-scroll': 'SCROLL', 'pagination-search_after': 'SEARCH_AFTER', 'pagination-pit': 'POINT_IN_TIME' },
    {
      description: 'How to get the next page. The latter two need a `sort`.',
      formerly: 'el-rest-pagination-type',
      default: 'pagination-scroll',
    },
  ),
  keepAlive: property.duration('Pagination Keep Alive', {
    description: 'How long the server waits for the next page to be asked for.',
    formerly: 'el-rest-pagination-keep-alive',
    default: '10 mins',
  }),
};

export const searchDynamic = property.text('A URL parameter, or `HEADER:name`', {
  description: 'A parameter or a header of the request.',
  expressions,
});

type Paged = Values<typeof pagedProperties, typeof searchDynamic>;

export type SearchSettings = Omit<Paged, 'paging' | 'keepAlive'> & Partial<Pick<Paged, 'paging' | 'keepAlive'>>;

export const searchAttributes = {
  'hit.count': 'How many hits the FlowFile holds.',
  'aggregation.name': 'The name of an aggregation that has a FlowFile of its own.',
  'aggregation.number': 'Its number, from 1.',
  'elasticsearch.query.error': 'Why an input failed.',
};

export const PARTIAL_ANSWERS =
  'An answer that timed out, or lacks shards, is an error. NiFi passes on the hits that it has.';
