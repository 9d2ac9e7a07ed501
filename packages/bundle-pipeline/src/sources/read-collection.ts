import { defineProcessor, property } from '@headrace/sdk';
import { isCodeReference, PACK_SIZE, referredTo } from '../elements/index.ts';
import { batchSource, type Batch } from './batch-source.ts';

type Collection = Iterable<unknown> | AsyncIterable<unknown>;

/** A longer array would be a large object, which only a full garbage collection frees. */
const BATCH_SIZE = 15 * PACK_SIZE;
/** How long a batch of an async collection is filled. */
const FILL_TIME = 20;

function parseCollection(text: string): Collection {
  if (isCodeReference(text)) return referredTo(text) as Collection;
  const elements: unknown = JSON.parse(text);
  if (!Array.isArray(elements)) throw new Error('expected a JSON array');
  return elements;
}

function take(iterator: Iterator<unknown>, most: number): unknown[] {
  const batch: unknown[] = new Array(most);
  let size = 0;
  for (let next; size < most && !(next = iterator.next()).done;) batch[size++] = next.value;
  batch.length = size;
  return batch;
}

function* batchesOf(elements: Iterable<unknown>): Generator<Batch> {
  const iterator = elements[Symbol.iterator]();
  for (let isFull = true; isFull;) {
    const batch = take(iterator, BATCH_SIZE);
    isFull = batch.length === BATCH_SIZE;
    if (batch.length > 0) yield batch;
  }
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
