import { andThen, LookupService, recordProperties, recordStep } from '@headrace/records';
import { compileRecordPath } from '@headrace/records/path';
import { defineProcessor, property } from '@headrace/sdk';
import { divide, outputAttributes } from '../outputs.ts';
import { pathProperties, requirePaths } from '../paths.ts';
import { inPlace, intoResultPath, type EnrichmentPlan } from './enrichment.ts';
import { onlyKey } from './keys.ts';
import { Lookups } from './lookups.ts';

type Outcome = 'success' | 'matched' | 'unmatched';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.LookupRecord',
  summary: 'Looks values of each record up in a service, and adds what it finds or routes by it.',
  details:
    'A service that is not in memory is asked up to eight things at a time. A FlowFile is read again, with its lookups, if a later record needs a field that those before it did not.',
  differences: [
    'An inherited schema has the fields of all answers. NiFi takes those of the first, and drops the rest.',
    'When values are replaced, a path that selects only nulls does not keep the later paths from being looked up.',
  ],
  properties: {
    ...recordProperties,
    service: property.service('Lookup Service', LookupService, {
      description: 'Where values are looked up.',
      formerly: 'lookup-service',
      required: true,
    }),
    root: property.parsed('Root Record Path', compileRecordPath, {
      description: 'Records within each record that are looked up one by one. The other paths then start there.',
      expressions: 'flowfile',
    }),
    routing: property.oneOf(
      'Routing Strategy',
      { 'route-to-success': "Route to 'success'", 'route-to-matched-unmatched': "Route to 'matched' or 'unmatched'" },
      {
        description: 'Whether records without a match are separated.',
        formerly: 'routing-strategy',
        default: 'route-to-success',
      },
    ),
    contents: property.oneOf(
      'Record Result Contents',
      { 'insert-entire-record': 'Insert Entire Record', 'record-fields': 'Insert Record Fields' },
      {
        description:
          'Whether a record that is found replaces the result field, or adds its fields to the record there.',
        formerly: 'result-contents',
        default: 'insert-entire-record',
      },
    ),
    update: property.oneOf(
      'Record Update Strategy',
      { 'use-property': 'Use "Result RecordPath" Property', 'replace-existing-values': 'Replace Existing Values' },
      {
        description: 'Whether the answer goes to Result RecordPath, or replaces each value that was looked up.',
        formerly: 'record-update-strategy',
        default: 'use-property',
      },
    ),
    result: property.parsed('Result RecordPath', compileRecordPath, {
      description: 'Where the answer goes. If unset, records are only routed.',
      formerly: 'result-record-path',
      expressions: 'flowfile',
      when: { update: ['use-property'] },
    }),
    cacheSize: property.integer('Cache Size', {
      description: 'How many answers are remembered while one FlowFile is read.',
      formerly: 'record-path-lookup-miss-result-cache-size',
      default: '0',
      min: 0,
      expressions: 'environment',
    }),
  },
  dynamic: pathProperties('Key name', 'The RecordPath of the value for this key. Most services have one key, `key`.'),
  relationships: ({ routing }): (Outcome | 'failure')[] =>
    routing === 'route-to-success' ? ['success', 'failure'] : ['matched', 'unmatched', 'failure'],
  writes: outputAttributes,
  validate: requirePaths,
  create({ reader, writer, service, root, routing, contents, update, result, cacheSize, dynamic }, context) {
    const keyName = update === 'replace-existing-values' ? onlyKey(service, 'Replace Existing Values') : undefined;
    const lacking = keyName === undefined ? service.requiredKeys.find((key) => !dynamic.has(key)) : undefined;
    if (lacking !== undefined)
      throw new Error(
        `The Lookup Service needs a key: add the property "${lacking}", with the RecordPath of its value.`,
      );
    const outcomes: Outcome[] = routing === 'route-to-success' ? ['success'] : ['matched', 'unmatched'];

    return recordStep<Outcome>(context, {
      reader,
      writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const { flowFile } = pass;
        const plan: EnrichmentPlan = {
          keys: Array.from(dynamic, ([name, path]) => [name, path(flowFile)]),
          root: root?.(flowFile),
          result: result?.(flowFile),
          spreads: contents === 'record-fields',
        };
        const lookups = new Lookups(service, { flowFile, transaction: context.transaction }, cacheSize);
        const outputs = outcomes.map(() => pass.output());
        return {
          batch(read) {
            const enrichment = keyName === undefined ? intoResultPath(read, plan) : inPlace(read, plan, keyName);
            return andThen(lookups.all(enrichment.questions), (answers) => {
              const { batch, matched } = enrichment.apply(answers);
              const parts = outputs.length === 1 ? [batch] : divide(batch, (row) => matched[row] === 1);
              for (const [index, part] of parts.entries()) outputs[index]!.write(part);
            });
          },
          route(original, to) {
            for (const [index, output] of outputs.entries()) {
              if (output.count === 0) continue;
              context.count('Records Processed', output.count);
              context.count(`Records Routed to ${outcomes[index]}`, output.count);
              to[outcomes[index]!](output.attachTo(original.child()));
            }
          },
        };
      },
    });
  },
});
