import { stringifyJson, type JsonValue } from '@headrace/expression/json';
import { Content, defineProcessor, property } from '@headrace/sdk';
import { collectionFor, collectionProperties, migrateConnection, OUTAGE } from './connection.ts';
import { EXACT_VALUES, toJson } from './from-bson.ts';
import { inGroups, jsonProperties, queryAttributeProperty, queryStep, resultOf } from './queries.ts';
import { parseShellJson } from './shell-syntax.ts';
import { documentFromJson } from './to-bson.ts';

function parsePipeline(text: string): { text: string; stages: JsonValue[] } {
  const stages = parseShellJson(text);
  if (!Array.isArray(stages)) throw new Error('expected a JSON array of stages');
  return { text, stages };
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.mongodb.RunMongoAggregation',
  summary: 'Runs an aggregation pipeline, and gives its results as JSON.',
  differences: ['In Extended JSON an ObjectId is `{"$oid":…}`. NiFi writes only the time in it.', OUTAGE],
  input: 'allowed',
  effect: 'calls',
  properties: {
    ...collectionProperties,
    ...jsonProperties,
    pipeline: property.parsed('Query', parsePipeline, {
      description: 'The stages of the pipeline.',
      formerly: 'mongo-agg-query',
      required: true,
      expressions: 'flowfile',
    }),
    allowDiskUse: property.boolean('Allow Disk Use', {
      description: 'Whether the server may use temporary files.',
      formerly: 'allow-disk-use',
      default: 'false',
    }),
    queryAttribute: queryAttributeProperty,
    batchSize: property.tuning('Batch Size'),
    groupSize: property.integer('Results Per FlowFile', {
      description: 'Several are written as an array. If there are no results, there is one empty FlowFile.',
      formerly: 'results-per-flowfile',
      default: '1',
      min: 1,
    }),
  },
  migrate: migrateConnection,
  relationships: ['results', 'original', 'failure'],
  create(settings) {
    const { pipeline, allowDiskUse, queryAttribute, groupSize, jsonType, datePattern, charset } = settings;
    const collectionOf = collectionFor(settings);
    return queryStep('results', async function* (input) {
      const [{ text, stages }, name, pattern] = [pipeline(input), queryAttribute?.(input), datePattern(input)];
      const attributes = name ? { [name]: text } : {};
      const isPlain = jsonType === 'Standard';
      const notation = {
        isPlain,
        date: (epochMillis: number) => (isPlain ? pattern.format(epochMillis) : epochMillis),
      };
      const cursor = collectionOf(input).aggregate(stages.map(documentFromJson), { ...EXACT_VALUES, allowDiskUse });
      let isEmpty = true;
      for await (const group of inGroups(cursor, groupSize)) {
        const json = stringifyJson(toJson(group.length > 1 ? group : group[0], notation));
        isEmpty = false;
        yield resultOf(input, Content.fromText(json, charset(input)), attributes);
      }
      if (isEmpty) yield resultOf(input, Content.empty, attributes);
    });
  },
});
