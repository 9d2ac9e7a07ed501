import { setTimeout as sleep } from 'node:timers/promises';
import { defineProcessor, property } from '@headrace/sdk';
import { scriptProperty } from '../elements/index.ts';
import { batchSource, type Batch } from './batch-source.ts';

const LARGEST_DEFAULT_BATCH = 65_536;
const DEFAULT_BATCHES_PER_SECOND = 10;

export default defineProcessor({
  type: 'headrace.pipeline.GenerateElements',
  summary: 'Makes elements from a counter. It is the `generate` source.',
  details: 'Without a Maximum Count it makes one batch, unless the flow runs with `--continuous`.',
  input: 'forbidden',
  properties: {
    generator: scriptProperty('Generator', { description: 'Gets the counter, from 0, and returns the element.' }),
    rate: property.number('Elements Per Second', { min: 0.0001, description: 'Unlimited unless set.' }),
    batchSize: property.integer('Batch Size', { min: 1, description: 'Elements in one transaction.' }),
    limit: property.integer('Maximum Count', { min: 0, description: 'It ends after this many.' }),
  },
  relationships: ['success'],
  create({ generator, rate = Infinity, batchSize, limit = Infinity }, context) {
    const generate = generator?.() ?? ((counter: unknown): unknown => counter);
    const size = batchSize ?? Math.min(Math.ceil(rate / DEFAULT_BATCHES_PER_SECOND), LARGEST_DEFAULT_BATCH);
    const closed = new AbortController();

    async function* batches(): AsyncGenerator<Batch> {
      for (let [counter, dueAt] = [0, performance.now()]; counter < limit;) {
        const wait = dueAt - performance.now();
        if (wait > 0) await sleep(wait, undefined, { signal: closed.signal });
        // After a stall it catches up on no more than a second.
        dueAt += Math.max(-wait - 1000, 0) + (size * 1000) / rate;
        const batch: unknown[] = [];
        for (const end = Math.min(counter + size, limit); counter < end; counter++) {
          let element = generate(counter);
          if (element instanceof Promise) element = await element;
          if (element !== undefined && element !== null) batch.push(element);
        }
        yield batch;
      }
    }

    const source = batchSource(batches(), context);
    return {
      ...source,
      hasMore: limit === Infinity ? undefined : () => source.hasMore!(),
      close: () => closed.abort(),
    };
  },
});
