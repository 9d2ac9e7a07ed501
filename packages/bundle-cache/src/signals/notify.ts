import { defineProcessor, property, type CacheUpdate, type FlowFile } from '@headrace/sdk';
import { getAll, keyFor, prepareEach } from '../processors/shared.ts';
import { Signal, signalCacheProperty, signalIdProperty } from './signal.ts';

const NOTIFIED = ['notified'];
const [YES, NO] = [['true'], ['false']];

/** What one FlowFile adds to a signal. It outlives the FlowFile, until the commit. */
interface Notice {
  readonly counter: string;
  readonly delta: number;
  readonly attributes: readonly (readonly [string, string])[] | undefined;
}

const adding =
  (notices: readonly Notice[]): CacheUpdate =>
  (stored) => {
    const signal = new Signal(stored);
    for (const { counter, delta, attributes = [] } of notices) {
      signal.add(counter, delta);
      for (const [name, value] of attributes) signal.attributes.set(name, value);
    }
    return signal.toBytes();
  };

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.Notify',
  summary: 'Adds to a counter of a signal, which releases FlowFiles at a Wait.',
  differences: [
    'A signal counts at once within its transaction, and is stored when that commits. In NiFi a rollback leaves it counted.',
    'A FlowFile goes to `failure` if its key holds something other than a signal. NiFi tries again for ever.',
  ],
  properties: {
    id: signalIdProperty,
    counter: property.text('Signal Counter Name', {
      description: 'The counter to add to.',
      formerly: 'signal-counter-name',
      default: 'default',
      expressions: 'flowfile',
    }),
    delta: property.integer('Signal Counter Delta', {
      description: 'How much to add. 0 sets the counter back to 0.',
      formerly: 'signal-counter-delta',
      default: '1',
      expressions: 'flowfile',
    }),
    bufferCount: property.tuning('Signal Buffer Count', { formerly: 'signal-buffer-count' }),
    cache: signalCacheProperty,
    carried: property.regex('Attribute Cache Regular Expression', {
      description: 'Attributes whose whole name matches go with the signal, to the FlowFiles that it releases.',
      formerly: 'attribute-cache-regex',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { notified: 'Whether the signal was given.' },
  create({ id: idOf, counter, delta, cache, carried }, context) {
    const noticeOf = (flowFile: FlowFile): Notice => ({
      counter: counter(flowFile) || 'default',
      delta: delta(flowFile),
      attributes:
        carried &&
        flowFile
          .attributeNames()
          .filter((name) => name !== 'uuid' && carried.matches(name))
          .map((name) => [name, flowFile.attribute(name)!]),
    });
    return {
      async batch(flowFiles, to) {
        const { transaction } = context;
        const fail = (flowFile: FlowFile, cause: unknown): void => to.failure(flowFile.withValues(NOTIFIED, NO), cause);
        const inputs = prepareEach(
          flowFiles,
          (flowFile) => ({ flowFile, id: keyFor(idOf, flowFile, signalIdProperty.name), notice: noticeOf(flowFile) }),
          fail,
        );
        const ids = [...new Set(inputs.map(({ id }) => id))];
        const notices = new Map<string, Notice[]>();
        const faults = new Map<string, unknown>();
        for (const [at, stored] of (await getAll(cache, transaction, ids)).entries()) {
          try {
            void new Signal(stored);
            notices.set(ids[at]!, []);
          } catch (error) {
            faults.set(ids[at]!, error);
          }
        }
        for (const { flowFile, id, notice } of inputs) {
          if (notices.get(id)?.push(notice)) to.success(flowFile.withValues(NOTIFIED, YES));
          else fail(flowFile, faults.get(id));
        }
        await cache.update(transaction, new Map([...notices].map(([id, all]) => [id, adding(all)])));
      },
    };
  },
});
