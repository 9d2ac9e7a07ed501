import type { FlowFile, Routes } from '@headrace/sdk';
import type { AnyBulkWriteOperation, Collection, WriteError } from 'mongodb';
import { driver, isOutageCode, throwIfOutage } from './driver.ts';
import { documentOf, entriesOf } from './to-bson.ts';

/** A FlowFile whose writes are under way. */
export interface Job {
  readonly flowFile: FlowFile;
  failure?: unknown;
}

interface Write {
  readonly job: Job;
  readonly operation: AnyBulkWriteOperation;
}

interface BulkOptions {
  /** A FlowFile's writes end at the first that fails. */
  readonly stopsAtFailure: boolean;
  readonly bypassDocumentValidation?: boolean;
}

const MOST_WRITES = 4000;
const DUPLICATE_KEY = 11000;

/** Sends the writes of many FlowFiles together, and knows whose each failure is. */
export class BulkWriter {
  private readonly options: BulkOptions;
  private readonly jobs: Job[] = [];
  private writes: Write[] = [];
  private collection: Collection | undefined;

  constructor(options: BulkOptions) {
    this.options = options;
  }

  begin(flowFile: FlowFile): Job {
    const job = { flowFile };
    this.jobs.push(job);
    return job;
  }

  /** Returns a promise when it must send first. That rejects only for an outage. */
  add(job: Job, collection: Collection, operations: readonly AnyBulkWriteOperation[]): Promise<void> | undefined {
    if (this.writes.length > 0 && (collection !== this.collection || this.writes.length >= MOST_WRITES)) {
      return this.send().then(() => this.add(job, collection, operations));
    }
    this.collection = collection;
    if (job.failure === undefined) for (const operation of operations) this.writes.push({ job, operation });
    return undefined;
  }

  async finish(to: Routes<'success' | 'failure'>): Promise<void> {
    await this.send();
    for (const { flowFile, failure } of this.jobs) {
      if (failure === undefined) to.success(flowFile);
      else to.failure(flowFile, failure);
    }
  }

  private async send(): Promise<void> {
    const { stopsAtFailure } = this.options;
    let left = this.writes;
    this.writes = [];
    const ordered = stopsAtFailure || left.some(({ operation }) => !('insertOne' in operation));
    // An ordered write ends at a failure, and a replay may meet many. So after one, start small.
    for (let size = left.length; left.length > 0;) {
      const part = left.slice(0, size);
      const done = await this.attempt(part, ordered);
      size = done < part.length ? 1 : size * 2;
      left = left.slice(done);
      if (stopsAtFailure) left = left.filter(({ job }) => job.failure === undefined);
    }
  }

  /** Returns how many of the writes are settled. */
  private async attempt(writes: readonly Write[], ordered: boolean): Promise<number> {
    const { bypassDocumentValidation } = this.options;
    try {
      const operations = writes.map(({ operation }) => operation);
      await this.collection!.bulkWrite(operations, { ordered, bypassDocumentValidation });
      return writes.length;
    } catch (error) {
      throwIfOutage(error);
      // The driver wraps whatever goes wrong on the way in a bulk error without refusals.
      const isBulk = error instanceof driver().MongoBulkWriteError;
      const refusals = isBulk ? ([error.writeErrors].flat() as WriteError[]) : [];
      if (
        isBulk &&
        (refusals.length === 0 ||
          error.result.getWriteConcernError() ||
          refusals.some(({ code }) => isOutageCode(code)))
      ) {
        throw new Error('MongoDB cannot be used', { cause: error });
      }
      if (isBulk) await Promise.all(refusals.map((refusal) => this.refuse(writes[refusal.index]!, refusal)));
      // Nothing was sent, as a document cannot be encoded. Smaller parts show which.
      else if (writes.length > 1) return 0;
      else writes[0]!.job.failure ??= error;
      return isBulk && ordered ? refusals[0]!.index + 1 : writes.length;
    }
  }

  private async refuse({ job, operation }: Write, { code, errmsg }: WriteError): Promise<void> {
    if (code === DUPLICATE_KEY && 'insertOne' in operation) {
      // A replay finds what its first attempt inserted.
      const same = entriesOf(operation.insertOne.document).map(([name, $eq]) => [name, { $eq }] as const);
      const isComparable = same.every(([name]) => !/^\$|\./.test(name));
      if (isComparable && (await this.collection!.findOne(documentOf(same), { readPreference: 'primary' }))) return;
    }
    job.failure ??= new Error(`MongoDB refused a document: ${errmsg}`);
  }
}
