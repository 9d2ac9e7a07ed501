import { referenceTo } from '@headrace/bundle-pipeline/elements';
import { faultAt, leavesOf } from '@headrace/config/yaml';
import { Secret } from '@headrace/sdk';
import { code, integer, positiveNumber, required, text, type Field } from '../fields/index.ts';
import { defineOperator, ownPart } from '../operator.ts';

const elements: Field<string, [Iterable<unknown> | AsyncIterable<unknown>]> = {
  schema: { type: 'array' },
  read(node, configuration) {
    if (node.kind === 'given') return referenceTo(node.value as object, configuration);
    if (node.kind !== 'list') throw faultAt(node, 'must be a list.');
    const values = configuration.data(node) as unknown[];
    // A secret stays one on its way through the steps, which JSON could not arrange.
    const holdsSecret = leavesOf(node).some((leaf) => configuration.data(leaf) instanceof Secret);
    return holdsSecret ? referenceTo(values, configuration) : JSON.stringify(values);
  },
};

export const collectionSource = defineOperator('source', 'collection', { elements: required(elements) }, (values) =>
  ownPart('ReadCollection', { Elements: values.elements }),
);

export const generateSource = defineOperator(
  'source',
  'generate',
  { generator: code, tps: positiveNumber, eventsPerBatch: integer(1), maxEventCount: integer() },
  ({ generator, tps, eventsPerBatch, maxEventCount }) =>
    ownPart('GenerateElements', {
      Generator: generator,
      'Elements Per Second': tps,
      'Batch Size': eventsPerBatch,
      'Maximum Count': maxEventCount,
    }),
);

export const stdinSource = defineOperator('source', 'stdin', {}, () => ownPart('ReadStandardInput'));

export const fileSource = defineOperator('source', 'file', { path: required(text) }, ({ path }) =>
  ownPart('ReadFileLines', { Path: path }),
);

export const blackholeSink = defineOperator('sink', 'blackhole', {}, () => ownPart('Discard'));

export const stdoutSink = defineOperator('sink', 'stdout', {}, () => ownPart('WriteStandardOutput'));

export const fileSink = defineOperator(
  'sink',
  'file',
  { dirPath: required(text), delimiter: text, encoder: code },
  ({ dirPath, delimiter, encoder }) =>
    ownPart('WriteFileLines', { Directory: dirPath, Delimiter: delimiter, Encoder: encoder }),
);
