import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  createLogger,
  Dataflow,
  isSource,
  memoryStateStore,
  UsageError,
  type ProcessorVertex,
  type StartOptions,
  type StateRecord,
} from '@headrace/engine';
import { didYouMean, formatProblem, isError, type FlowFile, type Routes, type Step } from '@headrace/sdk';
import type { PreparedFlow } from 'headrace';
import { answersTo, namesIn, ownEffect, servicesOf } from '../sandbox/outside.ts';
import { overriding } from '../sandbox/overriding.ts';
import { narrowed, standIn, usualRelationship } from '../sandbox/stand-in.ts';
import { count, printable } from '../sandbox/text.ts';
import { copyPersistentCache, makeHarmless, sqlGuardFor } from './harmless.ts';
import { inOnePoll, uncommitted } from './uncommitted.ts';

export interface DryRunOptions extends Pick<StartOptions, 'intercept' | 'onRoute'> {
  /** The flow's stored state, to start from. */
  readonly state?: readonly StateRecord[];
  /** Scripts, commands and HTTP calls that are to run, by name or type. */
  readonly allow?: readonly string[];
  /** Makes the sources stop reading. */
  readonly stop?: AbortSignal;
}

interface Skipped {
  readonly reason: string;
  flowFiles: number;
  bytes: number;
}

/** Whoever pipes data in can do so again. */
const STANDARD_INPUT = 'headrace.pipeline.ReadStandardInput';

/** A flow that reads its real sources, but writes nowhere, acknowledges nothing and stores nothing. It uses up `prepared`. */
export class DryRun {
  private readonly prepared: PreparedFlow;
  private readonly options: DryRunOptions;
  private readonly skipped = new Map<ProcessorVertex, Skipped>();
  private readonly notes: string[] = [];

  constructor(prepared: PreparedFlow, options: DryRunOptions = {}) {
    this.prepared = prepared;
    this.options = options;
    const components = [...prepared.plan.processors, ...prepared.plan.services];
    for (const name of options.allow ?? []) {
      const meant = components.filter((component) => answersTo(component, name));
      if (meant.length === 0)
        throw new UsageError(
          `--allow names "${name}", but no component has that name or type.${didYouMean(name, namesIn(components))}`,
        );
      if (meant.some(({ definition }) => definition?.effect === 'writes'))
        throw new UsageError(`"${name}" writes, which a dry run never allows.`);
    }
  }

  /** Starts the flow, does `work` with it, and closes it. */
  async run(work: (dataflow: Dataflow) => Promise<void>): Promise<void> {
    const { plan, options } = this.prepared;
    const { state, intercept, onRoute } = this.options;
    const processors = plan.vertices.filter((vertex) => vertex.role === 'processor');
    for (const vertex of processors.filter(({ processor }) => processor.definition)) this.restrain(vertex);
    const starts = plan.vertices.filter(
      (vertex) => isSource(vertex) || (vertex.role === 'processor' && !vertex.processor.definition),
    );
    const sandbox = narrowed(
      plan,
      starts,
      plan.neededServices.filter(({ definition }) => definition?.standalone),
    );
    for (const service of sandbox.neededServices) makeHarmless(service);

    // What is wrong with a processor that is skipped would still stop a real run.
    const log = createLogger(options.log);
    if (!sandbox.problems.some(isError))
      for (const problem of plan.problems) log.warn(formatProblem({ ...problem, severity: undefined }));

    const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-dry-run-'));
    try {
      for (const service of sandbox.neededServices) copyPersistentCache(service, workDirectory);
      const stateStore = memoryStateStore(state);
      const dataflow = await Dataflow.start(sandbox, {
        ...options,
        workDirectory,
        contentDirectory: undefined,
        stateStore,
        intercept,
        onRoute,
      });
      await work(dataflow).finally(() => dataflow.close());
    } finally {
      rmSync(workDirectory, { recursive: true, force: true });
    }
  }

  /** What was held back, a line for each processor. */
  report(): string[] {
    const lines = [...this.skipped].map(([{ name }, { reason, flowFiles, bytes }]) => {
      const data = flowFiles > 0 ? `would get ${count(flowFiles, 'FlowFile')}, ${count(bytes, 'byte')}` : 'did not run';
      return `"${name}" ${data} (${reason})`;
    });
    return [...this.notes, ...lines].map(printable);
  }

  private restrain(vertex: ProcessorVertex): void {
    const { processor } = vertex;
    const definition = processor.definition!;
    const reason = this.reasonToSkip(vertex);
    if (reason)
      return standIn(vertex, {
        poll: () => this.skip(vertex, reason),
        transform: (flowFile, to) => this.skip(vertex, reason, flowFile, to),
      });

    const note = makeHarmless(processor);
    if (note) this.notes.push(`"${vertex.name}" ${note}`);
    const onlyReads = sqlGuardFor(processor);
    const unsafe = 'its SQL may write';
    processor.definition = {
      ...definition,
      create: async (values, context) => {
        const created = await definition.create(values, uncommitted(context));
        const own: Step = typeof created === 'function' ? { transform: created } : created;
        const step = onlyReads
          ? overriding(own, {
              poll: (to) => (onlyReads() ? own.poll!(to) : this.skip(vertex, unsafe)),
              transform: (flowFile, to) =>
                onlyReads(flowFile) ? own.transform!(flowFile, to) : this.skip(vertex, unsafe, flowFile, to),
            })
          : own;
        return isSource(vertex) ? inOnePoll(step, this.options.stop) : step;
      },
    };
  }

  private reasonToSkip(vertex: ProcessorVertex): string | undefined {
    const { processor } = vertex;
    const { source, type, effect: own } = processor.definition!;
    const losesData = source?.listens || (source?.replays === false && own === 'reads' && type !== STANDARD_INPUT);
    if (losesData) return 'what it reads could not be read again';
    for (const component of [processor, ...servicesOf(processor)]) {
      const effect = component === processor ? ownEffect(vertex) : component.definition?.effect;
      if (effect === 'writes') return 'it writes';
      const isAllowed = this.options.allow?.some((name) => answersTo(component, name) || answersTo(processor, name));
      if (effect === 'calls' && !isAllowed) return `it may write; --allow "${processor.spec.name}" lets it run`;
    }
    return undefined;
  }

  /** The FlowFile goes on as if all had gone well. */
  private skip(vertex: ProcessorVertex, reason: string, flowFile?: FlowFile, to?: Routes): void {
    const skipped = this.skipped.get(vertex) ?? { reason, flowFiles: 0, bytes: 0 };
    this.skipped.set(vertex, skipped);
    if (!flowFile) return;
    skipped.flowFiles++;
    skipped.bytes += flowFile.size;
    const relationship = usualRelationship(vertex, 'success', 'original');
    if (relationship !== undefined) to![relationship]!(flowFile);
  }
}
