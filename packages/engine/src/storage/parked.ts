import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fstatSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  Content,
  describeError,
  FlowFile,
  HeadraceError,
  makeDirectory,
  replaceFile,
  syncDirectory,
  type ContentWriter,
  type Transaction,
} from '@headrace/sdk';

// One file for each transaction: a header line, then for each FlowFile a line of JSON, its content and a line feed.
const FORMAT = 1;
const NEWLINE = 10;
const LINE_GUESS = 4096;

export interface ParkingPlace {
  /** The identifier of the processor or funnel that a replay puts it in front of. */
  readonly at: string;
  /** Set for a dead letter: `at` is then its source, and a replay sends it on from this relationship. */
  readonly relationship?: string;
  readonly component: string;
  readonly reason: string;
}

export interface ParkedFlowFile extends ParkingPlace {
  readonly flowFile: FlowFile;
}

/** What one transaction parked. */
export interface ParkedBatch {
  readonly path: string;
  readonly flow: string;
  readonly parkedAt: string;
  /** Each FlowFile's content is readable while the transaction lasts, or without one, while the iteration does. */
  read(transaction?: Transaction): Iterable<ParkedFlowFile>;
}

export class ParkingLot {
  readonly directory: string;
  private readonly flow: string;

  constructor(directory: string, flow: string) {
    this.directory = directory;
    this.flow = flow;
  }

  /** It reaches the disk when the transaction commits, before any source is acknowledged. */
  park(transaction: Transaction, flowFile: FlowFile, place: ParkingPlace): void {
    const writer = transaction.local(this, () => this.startBatch(transaction));
    writer.writeText(`${JSON.stringify({ ...place, attributes: flowFile.attributes, size: flowFile.size })}\n`);
    writer.write(flowFile.content);
    writer.writeByte(NEWLINE);
  }

  private startBatch(transaction: Transaction): ContentWriter {
    const writer = transaction.newContent();
    const parkedAt = new Date().toISOString();
    writer.writeText(`${JSON.stringify({ format: FORMAT, flow: this.flow, parkedAt })}\n`);
    transaction.enlist({
      phase: 'deliver',
      commit: async () => {
        await makeDirectory(this.directory);
        const name = `${parkedAt.replace(/[-:.]/g, '')}-${randomUUID()}.parked`;
        await replaceFile(join(this.directory, name), writer.finish(), 0o600);
        await syncDirectory(this.directory);
      },
    });
    return writer;
  }
}

export const parkingDirectory = (workDirectory: string): string => join(workDirectory, 'parked');

/** What every flow has left in a parking or dead-letter directory, oldest first. */
export function parkedBatches(directory: string): ParkedBatch[] {
  const names = existsSync(directory) ? readdirSync(directory).filter((name) => name.endsWith('.parked')) : [];
  return names.sort().map((name) => {
    const path = join(directory, name);
    const [header] = entriesOf(path);
    const { flow, parkedAt } = header![0] as Pick<ParkedBatch, 'flow' | 'parkedAt'>;
    return { path, flow, parkedAt, read: (transaction) => flowFilesOf(path, transaction) };
  });
}

function* flowFilesOf(path: string, transaction?: Transaction): Generator<ParkedFlowFile, void> {
  for (const [entry, content] of entriesOf(path, transaction)) {
    const { at, relationship, component, reason, attributes } = entry as ParkingPlace & {
      attributes?: Record<string, string>;
    };
    if (attributes)
      yield {
        at,
        relationship,
        component,
        reason,
        flowFile: FlowFile.create(content, { path: undefined, ...attributes }),
      };
  }
}

function* entriesOf(path: string, transaction?: Transaction): Generator<[object, Content], void> {
  const descriptor = openSync(path, 'r');
  const { size } = fstatSync(descriptor);
  const file =
    transaction?.adoptFile(path, descriptor, size) ?? Content.fromFile({ path, descriptor, claimable: false }, 0, size);
  try {
    let position = 0;
    do {
      const line = lineAt(file, position);
      const entry = JSON.parse(line.toString()) as { format?: number; size?: number };
      if (position === 0 && entry.format !== FORMAT)
        throw new Error(`it has format ${entry.format}, which needs a later Headrace`);
      const start = position + line.length + 1;
      position = entry.size === undefined ? start : start + entry.size + 1;
      if (position > size) throw new Error('it ends early');
      yield [entry, file.slice(start, start + (entry.size ?? 0))];
    } while (position < size);
  } catch (error) {
    throw new HeadraceError('unreadable-parked-data', `Cannot read ${path}: ${describeError(error)}`);
  } finally {
    if (!transaction) closeSync(descriptor);
  }
}

function lineAt(file: Content, position: number): Buffer {
  for (let length = LINE_GUESS; ; length *= 4) {
    const bytes = file.slice(position, position + length).bytes();
    const end = bytes.indexOf(NEWLINE);
    if (end >= 0) return bytes.subarray(0, end);
    if (bytes.length < length) throw new Error('it ends early');
  }
}
