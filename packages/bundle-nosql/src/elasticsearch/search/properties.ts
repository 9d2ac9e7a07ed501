import { property, type Values } from '@headrace/sdk';
import { queryPart, queryProperties } from '../query.ts';
import type { requestDynamic } from '../target.ts';

const SPLITS = { 'splitUp-yes': 'PER_HIT', 'splitUp-no': 'PER_RESPONSE' };

const splitOptions = {
  description:
    'A FlowFile for each hit, an array for each answer, or where there are pages, JSON lines for the whole query.',
  formerly: 'el-rest-split-up-hits',
  default: 'splitUp-no',
} as const;

export const searchProperties = {
  ...queryProperties,
  size: queryPart('Size', 'es-rest-size', 'size'),
  sort: queryPart('Sort', 'es-rest-query-sort', 'sort'),
  aggregations: queryPart('Aggregations', 'es-rest-query-aggs', 'aggs'),
  fields: queryPart('Fields', 'es-rest-query-fields', 'fields'),
  scriptFields: queryPart('Script Fields', 'es-rest-query-script-fields', 'script_fields'),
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

type Paged = Values<typeof pagedProperties, typeof requestDynamic>;

export type SearchSettings = Omit<Paged, 'paging' | 'keepAlive'> & Partial<Pick<Paged, 'paging' | 'keepAlive'>>;

export const searchAttributes = {
  'hit.count': 'How many hits the FlowFile holds.',
  'aggregation.name': 'The name of an aggregation that has a FlowFile of its own.',
  'aggregation.number': 'Its number, from 1.',
  'elasticsearch.query.error': 'Why an input failed.',
};

export const PARTIAL_ANSWERS =
  'An answer that timed out, or lacks shards, is an error. NiFi passes on the hits that it has.';
