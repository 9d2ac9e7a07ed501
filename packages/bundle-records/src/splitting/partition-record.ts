import {
  detached,
  isArrayValue,
  isMapValue,
  recordProperties,
  recordStep,
  RecordValue,
  type RecordBatch,
  type RecordOutput,
  type Value,
} from '@headrace/records';
import { pathText, type RecordPath, type Selected } from '@headrace/records/path';
import { defineProcessor } from '@headrace/sdk';
import { outputAttributes, pick } from '../outputs.ts';
import { pathProperties, pathsFor, requirePaths } from '../paths.ts';
import { fragmentAttributes, fragmented } from './fragments.ts';
import { exactText } from '../exact-text.ts';

interface Partition {
  readonly output: RecordOutput;
  readonly attributes: readonly (string | undefined)[];
  /** Of the batch at hand. */
  rows: number[];
}

/** A level for each path. */
type Tree = Map<unknown, Tree | Partition>;

/** Equal values give keys that a Map finds equal. */
function keyOf(value: Value | undefined): unknown {
  if (typeof value === 'string') return value.charCodeAt(0) === 0 ? `\0${exactText(value)}` : value;
  return typeof value === 'object' && value !== null ? `\0${exactText(value)}` : value;
}

function keysOf(path: RecordPath, batch: RecordBatch): (row: number) => unknown {
  const vector = path.vector(batch);
  if (vector) return (row) => keyOf(vector.at(row));
  return (row) => keyOf(path.selectIn(batch, row).map(({ value }) => value));
}

function attributeOf(found: readonly Selected[]): string | undefined {
  if (found.length !== 1) return undefined;
  const { value, type } = found[0]!;
  const isScalar = value !== null && !isArrayValue(value) && !isMapValue(value) && !(value instanceof RecordValue);
  return isScalar ? detached(pathText(value, type)) : undefined;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PartitionRecord',
  summary: 'Groups the records of a FlowFile by the values of some fields, with a FlowFile for each group.',
  differences: ['The groups leave in the order in which they first appear. In NiFi their order is arbitrary.'],
  properties: recordProperties,
  dynamic: pathProperties(
    'Attribute name',
    'A RecordPath to group by. The attribute gets its value, if that is one value and no null, record, array or map.',
  ),
  relationships: ['success', 'original', 'failure'],
  writes: { ...outputAttributes, ...fragmentAttributes },
  validate: requirePaths,
  create({ reader, writer, dynamic }, context) {
    const names = [...dynamic.keys()];
    return recordStep<'success' | 'original'>(context, {
      reader,
      writer,
      repeatable: true,
      transient: true,
      begin(pass) {
        const paths = pathsFor(dynamic, pass.flowFile);
        const root: Tree = new Map();
        const partitions: Partition[] = [];
        const open = (batch: RecordBatch, row: number): Partition => {
          const attributes = paths.map((path) => attributeOf(path.selectIn(batch, row)));
          partitions.push({ output: pass.output(), attributes, rows: [] });
          return partitions.at(-1)!;
        };
        return {
          batch(batch) {
            const keys = paths.map((path) => keysOf(path, batch));
            const touched: Partition[] = [];
            for (let row = 0; row < batch.length; row++) {
              let node: Tree | Partition = root;
              for (let level = 0; level < keys.length; level++) {
                const tree = node as Tree;
                const key = keys[level]!(row);
                let next = tree.get(key);
                if (next === undefined)
                  tree.set(detached(key), (next = level + 1 < keys.length ? new Map() : open(batch, row)));
                node = next;
              }
              if ((node as Partition).rows.push(row) === 1) touched.push(node as Partition);
            }
            for (const partition of touched) {
              partition.output.write(pick(batch, partition.rows));
              partition.rows = [];
            }
          },
          *route(flowFile, to) {
            const { parent } = fragmented(flowFile, partitions.length);
            for (const [index, { output, attributes }] of partitions.entries()) {
              // Where there is no value, an inherited attribute of that name stays.
              const values = attributes.map((value, place) => value ?? flowFile.attribute(names[place]!));
              context.count('Record Processed', output.count);
              to.success(
                output.attachTo(parent.child(undefined, names, values)).withAttributes({ 'fragment.index': index }),
              );
              yield;
            }
            to.original(flowFile);
          },
        };
      },
    });
  },
});
