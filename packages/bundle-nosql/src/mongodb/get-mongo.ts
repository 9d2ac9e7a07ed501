import { prettyJson, stringifyJson } from '@headrace/expression/json';
import { Content, defineProcessor, isBefore, property, type FlowFile } from '@headrace/sdk';
import type { Document } from 'mongodb';
import { collectionFor, collectionProperties, migrateConnection, OUTAGE } from './connection.ts';
import { spacedJson, toJson } from './from-bson.ts';
import { find, findAttributes, findProperties, inGroups, jsonProperties, queryStep, resultOf } from './queries.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.mongodb.GetMongo',
  summary: 'Reads the documents that a query finds, as JSON.',
  differences: [OUTAGE],
  input: 'allowed',
  effect: 'reads',
  properties: {
    ...collectionProperties,
    ...findProperties,
    ...jsonProperties,
    isPretty: property.boolean('Pretty Print Results JSON', {
      description: 'Whether Standard JSON is indented.',
      formerly: 'use-pretty-printing',
      default: 'true',
    }),
    groupSize: property.integer('Results Per FlowFile', {
      description: 'Puts this many documents into each FlowFile, as an array. Without it, each is a FlowFile.',
      formerly: 'results-per-flowfile',
      min: 1,
      expressions: 'flowfile',
    }),
    sendsEmpty: property.boolean('Send Empty Result', {
      description: 'Whether a query that finds nothing gives an empty FlowFile.',
      formerly: 'get-mongo-send-empty',
      default: 'false',
    }),
  },
  migrate(settings) {
    migrateConnection(settings);
    // Before release 1.7 it took no input.
    if (isBefore(settings, '1.7')) for (const name of ['original', 'failure']) settings.terminateRelationship(name);
  },
  relationships: ['success', 'original', 'failure'],
  writes: findAttributes,
  create(settings) {
    const { jsonType, datePattern, charset, isPretty, groupSize, sendsEmpty } = settings;
    const collectionOf = collectionFor(settings);
    function formatFor(input: FlowFile | undefined): (document: Document) => string {
      if (jsonType === 'Extended') return (document) => spacedJson(toJson(document), groupSize && '');
      const pattern = datePattern(input);
      const notation = { isPlain: true, date: (epochMillis: number) => pattern.format(epochMillis) };
      return (document) => (isPretty ? prettyJson : stringifyJson)(toJson(document, notation));
    }
    return queryStep('success', async function* (input) {
      const [format, encoding] = [formatFor(input), charset(input)];
      const { cursor, attributes } = find(settings, collectionOf(input), input);
      let isEmpty = true;
      for await (const group of inGroups(cursor, groupSize?.(input) ?? 1)) {
        const text = group.map(format).join(', ');
        isEmpty = false;
        yield resultOf(input, Content.fromText(groupSize ? `[${text}]` : text, encoding), attributes);
      }
      if (isEmpty && sendsEmpty) yield resultOf(input, Content.empty, attributes);
    });
  },
});
