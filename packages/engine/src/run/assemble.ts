import type { Group } from '@headrace/flow';
import {
  describeError,
  type Effect,
  type FlowFile,
  type ProcessorContext,
  type Share,
  type Step,
  type Transform,
} from '@headrace/sdk';
import { FailurePortError, StartError } from '../errors.ts';
import { createLogger } from '../log.ts';
import type { StartOptions } from '../options.ts';
import { cannotShare } from '../plan/sharing.ts';
import { isSource, reachable, successorsOf, type ProcessorVertex, type Vertex } from '../plan/vertex.ts';
import type { ContentSettings } from '../storage/content-store.ts';
import type { ParkingLot } from '../storage/parked.ts';
import type { StagedStates } from '../storage/staged-state.ts';
import type { RunningComponents } from './components.ts';
import { Node } from './node.ts';
import { Part, type Totals } from './part.ts';
import { entryStep, exitSteps, InputQueue } from './port-steps.ts';
import { rankNodes } from './ranks.ts';
import { withRetries } from './retries.ts';
import { routesFor } from './routes.ts';
import { Scheduler } from './scheduler.ts';
import { Source } from './source.ts';

const PROCESSOR_START_TIMEOUT = 60_000;

const PARKING_REASONS = {
  disabled: 'The processor is disabled.',
  'dead-end': 'Nothing is connected after it.',
};

const watches = (vertex: Vertex): boolean =>
  vertex.role === 'processor' && vertex.processor.definition!.source?.watches === true;

/** What all parts of a running flow share. */
export interface Site {
  readonly options: StartOptions;
  readonly components: RunningComponents;
  readonly states: StagedStates;
  readonly parking: ParkingLot;
  readonly content: ContentSettings;
  readonly totals: Totals;
  readonly counters: Map<string, number>;
}

/** Turns vertices into running nodes that share their transactions. */
export class Assembly {
  readonly part: Part;
  readonly nodes: ReadonlyMap<Vertex, Node>;
  readonly inputs = new Map<Node, InputQueue>();
  private readonly site: Site;
  private readonly share: Share;
  private readonly sources: ReadonlyMap<Node, Source>;
  private readonly exits = new Map<Group, Step[]>();

  constructor(vertices: readonly Vertex[], site: Site, share: Share) {
    this.site = site;
    this.share = share;
    this.nodes = new Map(vertices.map((vertex) => [vertex, new Node(vertex)]));
    const nodes = [...this.nodes.values()];
    for (const node of nodes)
      node.successors = [...new Set(successorsOf(node.vertex))].map((to) => this.nodes.get(to)!);
    this.sources = new Map(
      nodes
        .filter(({ vertex }) => isSource(vertex) || (site.options.continuous && watches(vertex)))
        .map((node) => [node, new Source(node)]),
    );
    this.part = new Part({
      nodes: rankNodes(nodes),
      sources: [...this.sources.values()],
      scheduler: new Scheduler(),
      content: site.content,
      totals: site.totals,
      onTransaction: site.options.onTransaction,
      log: createLogger(site.options.log),
    });
  }

  /** Starts the processors from the far end, so that a listener opens only when all behind it is ready. */
  async start(): Promise<void> {
    for (const node of [...this.nodes.values()].sort((a, b) => b.rank - a.rank)) {
      node.routes = routesFor(node, {
        nodes: this.nodes,
        scheduler: this.part.scheduler,
        log: createLogger(this.site.options.log, node.vertex.name),
        skipDeliveredOutput: this.site.options.skipDeliveredOutput ?? false,
        park: (flowFile, cause) => this.park(node, flowFile, describeError(cause)),
        onRoute: this.site.options.onRoute,
        intake: this.sources.has(node) ? () => this.part.pass : undefined,
      });
      node.step = await this.stepFor(node);
    }
  }

  wake(node: Node): void {
    this.sources.get(node)?.wake();
    this.part.scheduler.alarm.ring();
  }

  private stepFor(node: Node): Step | Promise<Step> {
    const { vertex } = node;
    const { part } = this;
    const transaction = (): Part['pass']['transaction'] => part.pass.transaction;
    const group = vertex.groups.at(-1)!;
    switch (vertex.role) {
      case 'processor':
        return this.startProcessor(node, vertex);
      case 'input': {
        const queue = new InputQueue();
        this.inputs.set(node, queue);
        return queue.step(transaction);
      }
      case 'output':
        return { batch: (flowFiles) => part.pass.output(vertex.name, flowFiles) };
      case 'failure':
        return {
          transform(flowFile) {
            throw new FailurePortError(vertex.name, flowFile);
          },
        };
      case 'entry':
        return entryStep(group.concurrency === 'SINGLE_BATCH_PER_NODE', transaction);
      case 'exit': {
        const steps =
          this.exits.get(group) ??
          exitSteps(
            group.outputPorts.map(({ name }) => name),
            transaction,
          );
        this.exits.set(group, steps);
        return steps[group.outputPorts.findIndex(({ id }) => id === vertex.id)]!;
      }
      default: {
        const reason = PARKING_REASONS[vertex.role];
        return { transform: (flowFile) => this.park(node, flowFile, reason) };
      }
    }
  }

  private async startProcessor(node: Node, vertex: ProcessorVertex): Promise<Step> {
    const { options, components } = this.site;
    const { processor, timing, id, name } = vertex;
    const timeout = options.processorStartTimeout ?? PROCESSOR_START_TIMEOUT;
    const created = await components.start<Step | Transform>(processor, this.contextFor(node, vertex), timeout);
    let step = typeof created === 'function' ? { transform: created } : created;
    const takesInput = vertex.hasInput || node.successors.includes(node);
    if ((isSource(vertex) && !step.poll) || (takesInput && !step.transform && !step.batch)) {
      throw new StartError(
        name,
        new Error(`Its step lacks ${isSource(vertex) && !step.poll ? 'poll' : 'transform or batch'}.`),
      );
    }
    step = options.intercept?.(step, { id, name, type: processor.definition!.type }) ?? step;
    return timing.retry ? withRetries(step, timing.retry, node, this.part.scheduler) : step;
  }

  private contextFor(node: Node, vertex: ProcessorVertex): ProcessorContext {
    const { part, sources } = this;
    const { components, states, counters } = this.site;
    const targetsOf = (relationship: string): Vertex[] => vertex.outputs.get(relationship)?.map(({ to }) => to) ?? [];
    const effectOf = (other: Vertex): Effect | never[] =>
      (other.role === 'processor' && other.processor.definition!.effect) || [];
    return {
      ...components.contextFor(vertex.processor),
      get transaction() {
        return part.pass.transaction;
      },
      get mode() {
        return part.pass.settings.mode;
      },
      get startsDrain() {
        return sources.get(node)?.startsDrain ?? false;
      },
      get downstreamEffects() {
        return new Set([...reachable(successorsOf(vertex), successorsOf)].flatMap(effectOf));
      },
      hasInput: vertex.hasInput,
      isRetried: vertex.timing.retry !== undefined,
      share: this.share,
      isConnected: (relationship) => targetsOf(relationship).length > 0,
      loopsBack: (relationship) => targetsOf(relationship).length === 1 && targetsOf(relationship)[0] === vertex,
      nextStep: (relationship) => {
        const [next, other] = targetsOf(relationship);
        return next?.role === 'processor' && !other && !this.site.options.intercept && !this.site.options.onRoute
          ? this.nodes.get(next)!.step
          : undefined;
      },
      newContent: () => part.pass.transaction.newContent(),
      state: async (scope = '') => {
        if (this.share.count > 1) throw new Error(cannotShare('it keeps state'));
        return states.open({ component: vertex.id, name: vertex.name, scope }, () => part.pass.transaction);
      },
      count: (counter, amount = 1) => void counters.set(counter, (counters.get(counter) ?? 0) + amount),
      park: (flowFile, cause) => this.park(node, flowFile, describeError(cause)),
      rest: (milliseconds = vertex.timing.rest) => void (node.restsUntil = Date.now() + milliseconds),
      wake: () => this.wake(node),
      progress: () => void part.scheduler.progress++,
    };
  }

  private park({ vertex }: Node, flowFile: FlowFile, reason: string): void {
    const { pass } = this.part;
    pass.parked++;
    this.site.parking.park(pass.transaction, flowFile, { at: vertex.id, component: vertex.name, reason });
  }
}
