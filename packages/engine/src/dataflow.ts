import { setMaxListeners } from 'node:events';
import { join, resolve } from 'node:path';
import {
  ConfigurationError,
  Content,
  didYouMean,
  FlowFile,
  isError,
  type AttributeChanges,
  type ContentLike,
  type FlowStatus,
  type Logger,
  type Problem,
  type RunMode,
  type Share,
} from '@headrace/sdk';
import { UsageError } from './errors.ts';
import { createLogger } from './log.ts';
import type { StartOptions } from './options.ts';
import type { Plan } from './plan/plan.ts';
import { sharingProblems } from './plan/sharing.ts';
import { Assembly, type Site } from './run/assemble.ts';
import { RunningComponents } from './run/components.ts';
import { drain, runContinuously, type LoopSettings } from './run/loops.ts';
import type { Node } from './run/node.ts';
import { independentParts } from './run/partition.ts';
import type { InputQueue } from './run/port-steps.ts';
import { replayBatch } from './run/replay.ts';
import { Reporting } from './run/reporting.ts';
import { deliverAndAcknowledge, type Output, type TriggerResult } from './run/result.ts';
import { mergeProcessors } from './run/status.ts';
import { DEFAULT_TIMEOUT } from './run/time.ts';
import { fileStateStore } from './storage/file-state-store.ts';
import { parkedBatches, parkingDirectory, ParkingLot } from './storage/parked.ts';
import { StagedStates } from './storage/staged-state.ts';

export const DEFAULT_WORK_DIRECTORY = '.headrace';
const DEFAULT_ATTEMPTS = 3;
const CONTENT_IN_MEMORY = 16 * 1024 * 1024;

export interface InputOptions {
  /** Needed only if the flow has several. */
  readonly port?: string;
  readonly attributes?: AttributeChanges;
}

export interface TriggerOptions {
  /** Rolls the current transaction back. */
  readonly signal?: AbortSignal;
}

export interface LoopOptions extends TriggerOptions {
  /** Takes in no more data, finishes the current transaction, and returns. */
  readonly stop?: AbortSignal;
  /** Gets each transaction's output, and must make it safe before it returns. Without it, output is an error. */
  readonly onOutput?: (result: Iterable<Output>) => void | Promise<void>;
}

/** A flow that is compiled and started. Close it when you are done. */
export class Dataflow {
  readonly plan: Plan;
  readonly workDirectory: string;
  private readonly options: StartOptions;
  private readonly log: Logger;
  private readonly site: Site;
  private readonly assemblies: readonly Assembly[];
  private readonly reporting = new Reporting(() => this.status());
  private calls: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  private constructor(plan: Plan, options: StartOptions) {
    const workDirectory = resolve(options.workDirectory ?? DEFAULT_WORK_DIRECTORY);
    const { contentDirectory } = options;
    this.plan = plan;
    this.options = options;
    this.workDirectory = workDirectory;
    this.log = createLogger(options.log);
    this.site = {
      options,
      components: new RunningComponents(plan, { ...options, workDirectory }),
      states: new StagedStates(options.stateStore ?? fileStateStore(workDirectory, plan.flow.name)),
      parking: new ParkingLot(parkingDirectory(workDirectory), plan.flow.name),
      content: contentDirectory
        ? { directory: resolve(contentDirectory), memoryBudget: 0 }
        : { directory: join(workDirectory, 'content'), memoryBudget: CONTENT_IN_MEMORY },
      totals: { committed: 0, rolledBack: 0, read: 0, output: 0, parked: 0, setAside: 0 },
      counters: new Map(),
    };
    const parts = options.continuous ? independentParts(plan.vertices) : [plan.vertices];
    this.assemblies = sharesOf(options).flatMap((share) =>
      parts.map((vertices) => new Assembly(vertices, this.site, share)),
    );
  }

  /** Throws `ConfigurationError` if the plan has errors, and `StartError` if a component does not start. */
  static async start(plan: Plan, options: StartOptions = {}): Promise<Dataflow> {
    if (plan.problems.some(isError)) throw new ConfigurationError(plan.problems.filter(isError));
    const unshareable = sharesOf(options)[0]!.count > 1 ? sharingProblems(plan) : [];
    if (unshareable.length > 0) throw new ConfigurationError(unshareable);
    const dataflow = new Dataflow(plan, options);
    const { components } = dataflow.site;
    try {
      for (const service of plan.neededServices) await components.service(service);
      for (const assembly of dataflow.assemblies) await assembly.start();
      await dataflow.reporting.startTasks(plan, components);
    } catch (error) {
      await dataflow.close();
      throw error;
    }
    if (options.statusInterval) dataflow.reporting.logStatus(options.statusInterval, dataflow.log);
    return dataflow;
  }

  get inputPorts(): string[] {
    return this.inputs().map(({ node }) => node.vertex.name);
  }

  get outputPorts(): string[] {
    return this.plan.vertices.filter(({ role }) => role === 'output').map(({ name }) => name);
  }

  /** How many FlowFiles wait on the input ports. */
  get queued(): number {
    return this.inputs().reduce((count, { queue }) => count + queue.length, 0);
  }

  /** Puts a FlowFile on an input port. It stays there until a transaction that took it is acknowledged. */
  enqueue(content: ContentLike, { port, attributes }: InputOptions = {}): void {
    const inputs = this.inputs();
    const connected = inputs.filter(({ node }) => node.successors.length > 0);
    const [input, other] = port === undefined ? connected : inputs.filter(({ node }) => node.vertex.name === port);
    const names = this.inputPorts;
    if (names.length === 0) throw new UsageError('The flow has no input port.');
    const choices = ` Its input ports are ${names.map((name) => `"${name}"`).join(', ')}.`;
    if (port === undefined && (!input || other)) throw new UsageError(`Name the port that the input is for.${choices}`);
    if (!input) throw new UsageError(`The flow has no input port "${port}".${didYouMean(port!, names) || choices}`);
    if (!connected.includes(input)) throw new UsageError(`The input port "${port}" is not connected to anything.`);
    input.queue.push(FlowFile.create(content, attributes));
    input.assembly.wake(input.node);
  }

  /** Removes all that waits on the input ports, such as input that keeps failing, and returns it. */
  purge(): FlowFile[] {
    return this.inputs().flatMap(({ queue }) => queue.clear());
  }

  /**
   * Runs one transaction: each source once, one FlowFile from each input port, and more if a merge needs it.
   * It rejects with a `TransactionError` after rolling back.
   */
  async trigger({ signal, stop }: Omit<LoopOptions, 'onOutput'> = {}): Promise<TriggerResult> {
    const { part } = this.whole();
    const now = Date.now();
    const sources = part.sources.filter(({ node }) => node.restsUntil <= now);
    return part.transact(this.settings('once', { stop }), signal, (pass) => pass.run(sources));
  }

  /** Sends one input through the flow, commits, and returns the output in memory. Calls may overlap; they take turns. */
  process(content: ContentLike, options: InputOptions & TriggerOptions = {}): Promise<Output[]> {
    const call = this.calls.then(async () => {
      if (this.queued > 0) throw new UsageError('process() cannot be used while enqueued input is waiting.');
      this.enqueue(content, options);
      try {
        const result = await this.trigger(options);
        let outputs: Output[] = [];
        await deliverAndAcknowledge(result, () => void (outputs = [...result].map(inMemory)));
        return outputs;
      } finally {
        this.purge();
      }
    });
    this.calls = call.catch(() => {});
    return call;
  }

  /**
   * Commits transaction after transaction until the data present at the start is drained, and rejects at the first that
   * fails. A flow loaded with `continuous` runs until it is stopped, and retries what fails.
   */
  async run(options: LoopOptions = {}): Promise<void> {
    const { continuous } = this.options;
    if (this.closing.signal.aborted) throw new UsageError('The flow is closed.');
    if (!continuous && listenerProblems(this.plan).length > 0)
      throw new ConfigurationError(listenerProblems(this.plan));
    const failed = new AbortController();
    const settings = this.settings(continuous ? 'continuous' : 'drain', {
      signal: either(this.closing.signal, options.signal),
      stop: either(failed.signal, options.stop),
      onOutput: options.onOutput && oneAtATime(options.onOutput),
    });
    const parts = this.assemblies.map(({ part }) => part).filter(({ sources }) => sources.length > 0);
    const loop = continuous ? runContinuously : drain;
    await Promise.all(parts.map((part) => loop(part, settings).catch((error: unknown) => failed.abort(error))));
    failed.signal.throwIfAborted();
  }

  /**
   * Sends what this flow has parked, or has set aside in a dead-letter `directory`, through it again from where it
   * stopped. Sources are not polled.
   */
  async replayParked(options: LoopOptions & { readonly directory?: string } = {}): Promise<void> {
    const { directory = this.site.parking.directory } = options;
    const assembly = this.whole();
    const settings = { ...this.settings('drain', options), thresholds: { flowFiles: 0 } };
    for (const batch of parkedBatches(directory).filter(({ flow }) => flow === this.plan.flow.name)) {
      if (options.stop?.aborted) return;
      const result = await assembly.part.transact(settings, options.signal, (pass) =>
        replayBatch(batch, this.plan, assembly, pass),
      );
      await deliverAndAcknowledge(result, settings.deliver);
    }
  }

  /** The sources that still have data which was there at their first poll, by name. */
  async sourcesWithMore(): Promise<string[]> {
    const names: string[] = [];
    for (const { node } of this.whole().part.sources) if (await node.step.hasMore?.()) names.push(node.vertex.name);
    return names;
  }

  status(): FlowStatus {
    return {
      name: this.plan.flow.name,
      ...this.site.totals,
      processors: mergeProcessors(this.assemblies.flatMap(({ part }) => part.processors)),
      counters: Object.fromEntries(this.site.counters),
    };
  }

  /** Rolls back what is not acknowledged, and stops every component. */
  async close(): Promise<void> {
    this.closing.abort();
    this.reporting.stop();
    await Promise.all(this.assemblies.map(({ part }) => part.interrupt()));
    await this.site.components.close();
    await this.site.states.close();
  }

  private inputs(): { assembly: Assembly; node: Node; queue: InputQueue }[] {
    return this.assemblies.flatMap((assembly) =>
      [...assembly.inputs].map(([node, queue]) => ({ assembly, node, queue })),
    );
  }

  private whole(): Assembly {
    if (this.closing.signal.aborted) throw new UsageError('The flow is closed.');
    if (this.options.continuous) throw new UsageError('The flow was loaded with `continuous`, so use run().');
    if (this.assemblies.length > 1) throw new UsageError('The flow was loaded with `concurrency`, so use run().');
    return this.assemblies[0]!;
  }

  private settings(mode: RunMode, { signal, stop, onOutput = refuseOutput }: LoopOptions): LoopSettings {
    const { thresholds = {}, timeout = DEFAULT_TIMEOUT, deadLetter } = this.options;
    const deadLetters = deadLetter && {
      lot: new ParkingLot(resolve(deadLetter.directory), this.plan.flow.name),
      maxAttempts: deadLetter.maxAttempts ?? DEFAULT_ATTEMPTS,
    };
    return { mode, thresholds, timeout, signal, stop, deadLetters, log: this.log, deliver: onOutput };
  }
}

/** What stops a flow from running without `--continuous`. */
export function listenerProblems({ processors, flow }: Plan): Problem[] {
  return processors
    .filter(({ definition }) => definition?.source?.listens)
    .map(({ label }) => ({
      file: flow.origin,
      severity: 'error',
      code: 'invalid-configuration',
      component: label,
      message: 'It waits for others to send data, so it has no end. Run the flow with --continuous.',
    }));
}

function sharesOf({ concurrency = 1, share = { index: 0, count: 1 } }: StartOptions): Share[] {
  if (!Number.isInteger(concurrency) || concurrency < 1) throw new UsageError('`concurrency` must be 1 or more.');
  return Array.from({ length: concurrency }, (_, lane) => ({
    index: share.index * concurrency + lane,
    count: share.count * concurrency,
  }));
}

function either(own: AbortSignal, given: AbortSignal | undefined): AbortSignal {
  const signal = AbortSignal.any(given ? [own, given] : [own]);
  // Every part of the flow listens.
  setMaxListeners(0, signal);
  return signal;
}

/** The outputs of transactions that overlap must not be mixed. */
function oneAtATime<T>(work: (input: T) => void | Promise<void>): (input: T) => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  return (input) => (last = last.catch(() => {}).then(() => work(input)));
}

function refuseOutput(): never {
  throw new UsageError('Data reached an output port. Pass `onOutput` to take it.');
}

function inMemory({ port, flowFile }: Output): Output {
  return {
    port,
    flowFile: FlowFile.create(Content.from(flowFile.content.bytes()), { path: undefined, ...flowFile.attributes }),
  };
}
