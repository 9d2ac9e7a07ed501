import type { FlowFile, PerFlowFile, Routes } from '@headrace/sdk';
import type { JsonValue } from '@headrace/expression/json';
import type { Collection, Document, UpdateResult } from 'mongodb';
import { meansMany, type CollectionFor } from './connection.ts';
import { driver, throwIfOutage } from './driver.ts';
import { spacedJson, toJson } from './from-bson.ts';
import { documentFromJson, documentOf, entriesOf, fieldOf, isDocument, valueAt } from './to-bson.ts';

export interface UpdateSettings {
  readonly upsert: boolean;
  readonly keys: PerFlowFile<string[]> | undefined;
  readonly query: PerFlowFile<JsonValue | undefined> | undefined;
  readonly style: 'doc' | 'operators';
  readonly method: string;
}

interface Update {
  readonly flowFile: FlowFile;
  /** Updates by the same key fields, with different values, do not depend on each other. */
  readonly independence: { readonly fields: string; readonly values: string } | undefined;
  send(): Promise<UpdateResult>;
}

const RESULT = ['mongo.put.update.match.count', 'mongo.put.update.modify.count', 'mongo.put.upsert.id'];
/** Each update waits for the journal, and those that are sent together share that wait. */
const MOST_AT_ONCE = 32;

/** PutMongo's updates. Each is a request of its own, as only that tells its counts. */
export function updater(
  { upsert, keys: keysOf, query, style, method }: UpdateSettings,
  collectionOf: CollectionFor,
  read: (flowFile: FlowFile) => Document,
): (flowFiles: readonly FlowFile[], to: Routes<'success' | 'failure'>) => AsyncGenerator<void, void> {
  function prepare(flowFile: FlowFile): Update {
    const collection: Collection = collectionOf(flowFile);
    const keys = keysOf?.(flowFile) ?? [];
    const given = keys.length > 0 ? undefined : query?.(flowFile);
    if (keys.length === 0 && given === undefined) throw new Error('"Update Query Key" and "Update Query" are empty.');
    const { filter, change } = given
      ? { filter: documentFromJson(given), change: read(flowFile) }
      : byKeys(read(flowFile), keys, style);
    const call = style === 'doc' ? 'replaceOne' : meansMany(method, flowFile) ? 'updateMany' : 'updateOne';
    const isIndependent = keys.length > 0 && (style === 'doc' || !changesKeys(change, keys));
    return {
      flowFile,
      // In lower case, as the collection may compare that way.
      independence: isIndependent
        ? { fields: keys.join(), values: JSON.stringify(toJson(filter)).toLowerCase() }
        : undefined,
      send: () => collection[call](filter, change, { upsert }) as Promise<UpdateResult>,
    };
  }

  return async function* (flowFiles, to) {
    const wave: Update[] = [];
    async function sendWave(): Promise<void> {
      const updates = wave.splice(0);
      for (const [at, outcome] of (await Promise.allSettled(updates.map((update) => update.send()))).entries()) {
        const { flowFile } = updates[at]!;
        if (outcome.status === 'fulfilled') to.success(withResult(flowFile, outcome.value));
        else {
          throwIfOutage(outcome.reason);
          to.failure(flowFile, outcome.reason);
        }
      }
    }
    for (const flowFile of flowFiles) {
      let update: Update;
      try {
        update = prepare(flowFile);
      } catch (error) {
        to.failure(flowFile, error);
        continue;
      }
      if (wave.length >= MOST_AT_ONCE || !wave.every((other) => areIndependent(update, other))) yield await sendWave();
      wave.push(update);
    }
    await sendWave();
  };
}

const areIndependent = ({ independence: a }: Update, { independence: b }: Update): boolean =>
  a !== undefined && a.fields === b?.fields && a.values !== b.values;

const rootOf = (path: string): string => path.split('.')[0]!;

const changesKeys = (change: Document, keys: readonly string[]): boolean =>
  entriesOf(change).some(
    ([operator, fields]) =>
      operator === '$rename' ||
      (isDocument(fields) && entriesOf(fields).some(([path]) => keys.some((key) => rootOf(key) === rootOf(path)))),
  );

function byKeys(document: Document, keys: readonly string[], style: string): { filter: Document; change: Document } {
  const values = new Map(
    keys.map((key) => {
      const value = fieldOf(document, key) ?? valueAt(document, key);
      if (value === undefined || value === null) throw new Error(`The document has no value for the key "${key}".`);
      const isId = key === '_id' && keys.length === 1 && typeof value === 'string' && /^[\da-f]{24}$/i.test(value);
      return [key, isId ? new (driver().ObjectId)(value) : value];
    }),
  );
  const kept = entriesOf(document).filter(([name]) => !values.has(name) || (style === 'doc' && !name.includes('.')));
  return {
    // `$eq`, so that a value from the data is never read as an operator.
    filter: documentOf([...values].map(([key, $eq]) => [key, { $eq }])),
    change: documentOf(kept.map(([name, value]) => [name, values.get(name) ?? value])),
  };
}

function withResult(flowFile: FlowFile, { matchedCount, modifiedCount, upsertedId }: UpdateResult): FlowFile {
  const id = toJson(upsertedId, { isPlain: true });
  if (id === null) return flowFile.withValues(RESULT.slice(0, 2), [matchedCount, modifiedCount]);
  return flowFile.withValues(RESULT, [matchedCount, modifiedCount, typeof id === 'string' ? id : spacedJson(id)]);
}
