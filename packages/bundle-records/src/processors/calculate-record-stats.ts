import { inHashOrder } from '@headrace/expression';
import { detached, recordProperties, recordStep, valueText, type DataType, type Value } from '@headrace/records';
import { defineProcessor, property } from '@headrace/sdk';
import { pathProperties, pathsFor } from '../paths.ts';

class Tally {
  readonly counts = new Map<string, number>();
  present = 0;

  add(value: Value | undefined, type: DataType): void {
    if (value === undefined) return;
    if (value !== null) this.present++;
    const text = value === null ? '<null>' : valueText(value, type);
    const count = this.counts.get(text);
    this.counts.set(count === undefined ? detached(text) : text, (count ?? 0) + 1);
  }
}

/** Of equal counts, those stay that NiFi keeps. */
function mostFrequent(counts: ReadonlyMap<string, number>, limit: number): [string, number][] {
  return inHashOrder(counts.keys())
    .map((name): [string, number] => [name, counts.get(name)!])
    .sort((left, right) => left[1] - right[1])
    .slice(Math.max(counts.size - limit, 0));
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.CalculateRecordStats',
  summary: 'Counts the records of a FlowFile, and how often each value of some fields occurs.',
  properties: {
    reader: { ...recordProperties.reader, formerly: 'record-stats-reader' },
    limit: property.integer('Record Stats Limit', {
      description: 'How many of the most frequent values get an attribute, among all paths together.',
      formerly: 'record-stats-limit',
      default: '10',
      min: 0,
      expressions: 'flowfile',
    }),
  },
  dynamic: pathProperties('Name', 'The RecordPath of the values to count.'),
  relationships: ['success', 'failure'],
  writes: {
    'record.count': 'The number of records.',
    'recordStats.<name>': 'The number of values that are not null.',
    'recordStats.<name>.<value>': 'How often the value occurs.',
  },
  create({ reader, limit, dynamic }, context) {
    const prefixes = Array.from(dynamic.keys(), (name) => `recordStats.${name}`);
    return recordStep<'success'>(context, {
      reader,
      repeatable: true,
      transient: true,
      begin(pass) {
        const paths = pathsFor(dynamic, pass.flowFile);
        const most = limit(pass.flowFile);
        const tallies = paths.map(() => new Tally());
        let count = 0;
        return {
          batch(batch) {
            count += batch.length;
            for (const [index, path] of paths.entries()) {
              const tally = tallies[index]!;
              const vector = path.vector(batch);
              for (let row = 0; row < batch.length; row++) {
                if (vector) tally.add(vector.at(row), vector.type);
                else for (const { value, type } of path.selectIn(batch, row)) tally.add(value, type);
              }
            }
          },
          route(flowFile, to) {
            const totals = tallies.flatMap(({ present }, index) => (present > 0 ? [[prefixes[index]!, present]] : []));
            const byValue = new Map<string, number>();
            for (const [index, { counts }] of tallies.entries())
              for (const [text, times] of counts) byValue.set(`${prefixes[index]}.${text}`, times);
            const stats = Object.fromEntries([...totals, ...mostFrequent(byValue, most)]) as Record<string, number>;
            to.success(flowFile.withAttributes({ ...stats, 'record.count': count }));
          },
        };
      },
    });
  },
});
