import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parkedBatches, parkingDirectory } from '@headrace/engine';
import { loadFlow, type ContentLike, type FlowFile, type LoadOptions, type LogEntry, type Output } from 'headrace';
import { chainFlow, type Chain } from './chain.ts';

export type Attributes = Readonly<Record<string, string>>;

export interface ChainRun extends Chain, Omit<LoadOptions, 'services' | 'continuous'> {
  /** Each goes through in its own transaction, unless a merge pulls in more. */
  readonly inputs?: readonly (ContentLike | { readonly content: ContentLike; readonly attributes: Attributes })[];
  /** For every input. `filename` is `input.dat` unless set. */
  readonly attributes?: Attributes;
}

/** A FlowFile in memory, to make assertions on. */
export interface Captured {
  readonly attributes: Attributes;
  /** The bytes as UTF-8. */
  readonly content: string;
  readonly bytes: Buffer;
}

export interface ChainResult {
  /** By port name, such as `1.success`. Ports that got nothing are left out. */
  readonly ports: Readonly<Record<string, Captured[]>>;
  readonly parked: readonly (Captured & { readonly reason: string })[];
  readonly logs: readonly LogEntry[];
  readonly counters: Readonly<Record<string, number>>;
}

export function capture({ attributes, content }: FlowFile): Captured {
  const bytes = content.bytes();
  return { attributes, bytes, content: bytes.toString() };
}

/**
 * Runs a chain through the real engine until it is drained, as `headrace run` does. It rejects if the chain is not valid
 * or a transaction fails. State lasts only for the call, unless you give a `workDirectory`.
 */
export async function runChain({ services, inputs = [], attributes, ...run }: ChainRun): Promise<ChainResult> {
  const workDirectory = run.workDirectory ?? mkdtempSync(join(tmpdir(), 'headrace-'));
  const logs: LogEntry[] = [];
  const ports: Record<string, Captured[]> = {};
  const onOutput = (outputs: Iterable<Output>): void => {
    for (const { port, flowFile } of outputs) (ports[port] ??= []).push(capture(flowFile));
  };
  const options: LoadOptions = {
    environment: {},
    ...run,
    workDirectory,
    log: { write: (entry) => logs.push(entry), ...run.log },
  };
  try {
    const dataflow = await loadFlow(await chainFlow({ ...run, services }, options), options);
    try {
      for (const input of inputs) {
        const given = typeof input === 'object' && 'attributes' in input ? input : { content: input, attributes: {} };
        dataflow.enqueue(given.content, { attributes: { filename: 'input.dat', ...attributes, ...given.attributes } });
      }
      await dataflow.run({ onOutput });
    } finally {
      await dataflow.close();
    }
    const parked = parkedBatches(parkingDirectory(workDirectory)).flatMap((batch) =>
      Array.from(batch.read(), ({ flowFile, reason }) => ({ ...capture(flowFile), reason })),
    );
    return { ports, parked, logs, counters: dataflow.status().counters };
  } finally {
    if (run.workDirectory === undefined) rmSync(workDirectory, { recursive: true, force: true });
  }
}
