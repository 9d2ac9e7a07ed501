import { defineProcessor, property } from '@headrace/sdk';
import { isCodeReference, referredTo } from '../elements/index.ts';
import { batchSource, type Batch } from './batch-source.ts';

type Collection = Iterable<unknown> | AsyncIterable<unknown>;

const BATCH_SIZE = 65_536;
/** How long a batch of an async collection is filled. */
const FILL_TIME = 20;

function parseCollection(text: string): Collection {
  if (isCodeReference(text)) return referredTo(text) as Collection;
  const elements: unknown = JSON.parse(text);
  if (!Array.isArray(elements)) throw new Error('expected a JSON array');
  return elements;
}

function* batchesOf(elements: Iterable<unknown>): Generator<Batch> {
  let batch: unknown[] = [];
  for (const element of elements) {
    if (batch.push(element) < BATCH_SIZE) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

async function* batchesAsTheyCome(elements: AsyncIterable<unknown>): AsyncGenerator<Batch> {
  const iterator = elements[Symbol.asyncIterator]();
  for (let next = iterator.next(); !(await next).done;) {
    const batch: unknown[] = [];
    let isDue = false;
    let interrupt = (): void => {};
    const timer = setTimeout(() => ((isDue = true), interrupt()), FILL_TIME);
    while (!isDue && batch.length < BATCH_SIZE) {
      const result = await new Promise<IteratorResult<unknown> | void>((resolve) => {
        interrupt = resolve;
        // What came before a failure goes on first. The outer loop then meets the failure.
        next.then(resolve, () => resolve());
      });
      if (!result || result.done) break;
      batch.push(result.value);
      (next = iterator.next()).catch(() => {});
    }
    clearTimeout(timer);
    yield batch;
  }
}

export default defineProcessor({
  type: 'headrace.pipeline.ReadCollection',
  summary: 'Brings in a fixed list of elements, once. It is the `collection` source.',
  input: 'forbidden',
  properties: {
    elements: property.parsed('Elements', parseCollection, { required: true, description: 'A JSON array.' }),
  },
  relationships: ['success'],
  create: ({ elements }, context) =>
    batchSource(Symbol.asyncIterator in elements ? batchesAsTheyCome(elements) : batchesOf(elements), context),
});
