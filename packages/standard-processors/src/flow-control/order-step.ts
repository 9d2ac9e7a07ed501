import {
  describeError,
  type FlowFile,
  type FlushReason,
  type Holding,
  type PerFlowFile,
  type ProcessorContext,
  type Routes,
  type State,
  type Step,
} from '@headrace/sdk';

export const ORDER_RELATIONSHIPS = ['success', 'wait', 'overtook', 'skipped', 'failure'] as const;
type Relationship = (typeof ORDER_RELATIONSHIPS)[number];

interface OrderSettings {
  readonly group: PerFlowFile<string>;
  readonly attribute: string;
  readonly first: PerFlowFile<number>;
  readonly last: PerFlowFile<number> | undefined;
  readonly patience: number;
  readonly memory: number;
}

/** What the state holds for each group. */
interface Progress {
  readonly due: number;
  readonly last?: number;
  readonly advancedAt: number;
}

interface Arrival {
  readonly flowFile: FlowFile;
  readonly order: number;
  readonly startedAt: number;
  readonly hasWaited: boolean;
}

const STARTED_AT = 'EnforceOrder.startedAt';
const NAMES = [STARTED_AT, 'EnforceOrder.result', 'EnforceOrder.expectedOrder', 'EnforceOrder.detail'];

export class OrderStep implements Step<Relationship> {
  private readonly settings: OrderSettings;
  private readonly context: ProcessorContext;
  private readonly state: State;
  private readonly waiting = new Map<string, Arrival[]>();
  private sweptAt = 0;

  constructor(settings: OrderSettings, context: ProcessorContext, state: State) {
    this.settings = settings;
    this.context = context;
    this.state = state;
  }

  batch(flowFiles: readonly FlowFile[], to: Routes<Relationship>): void {
    const now = Date.now();
    this.forgetIdleGroups(now);
    const touched = new Set<string>();
    for (const flowFile of flowFiles) {
      try {
        touched.add(this.admit(flowFile, now));
      } catch (error) {
        to.failure(flowFile.withValues(NAMES.slice(1), ['failure', undefined, describeError(error)]), error);
      }
    }
    for (const group of [...touched].sort()) this.release(group, now - this.settings.patience, to);
  }

  holding(): Holding | undefined {
    let oldest = Infinity;
    for (const arrivals of this.waiting.values())
      for (const { startedAt } of arrivals) oldest = Math.min(oldest, startedAt);
    return oldest === Infinity ? undefined : { needs: 'input', wakeAt: oldest + this.settings.patience };
  }

  flush(to: Routes<Relationship>, reason: FlushReason): void {
    const overdue = reason === 'final' ? Infinity : Date.now() - this.settings.patience;
    for (const group of this.waiting.keys()) this.release(group, overdue, to);
  }

  reset(): void {
    this.waiting.clear();
  }

  /** Returns its group. */
  private admit(flowFile: FlowFile, now: number): string {
    const { attribute, first, last } = this.settings;
    const group = this.settings.group(flowFile);
    if (group.trim() === '') throw new Error('The Group Identifier is empty.');
    const text = flowFile.attribute(attribute) ?? '';
    if (!/^[+-]?\d{1,15}$/.test(text)) throw new Error(`The attribute "${attribute}" holds no whole number.`);
    if (this.state.get(group) === undefined)
      this.store(group, { due: first(flowFile), last: last?.(flowFile), advancedAt: now });
    const [order, { last: highest = Infinity }] = [Number(text), this.progressOf(group)];
    if (order > highest) throw new Error(`Its order, ${order}, is above the Maximum Order, ${highest}.`);

    const earlier = Number(flowFile.attribute(STARTED_AT));
    const arrivals = this.waiting.get(group) ?? [];
    arrivals.push({ flowFile, order, startedAt: earlier || now, hasWaited: earlier > 0 });
    this.waiting.set(group, arrivals);
    return group;
  }

  /** Whatever started at `overdue` or earlier waits no longer. */
  private release(group: string, overdue: number, to: Routes<Relationship>): void {
    const progress = this.progressOf(group);
    const holds = this.context.loopsBack('wait');
    const held: Arrival[] = [];
    let { due } = progress;
    for (const arrival of this.waiting.get(group)!.sort((a, b) => a.order - b.order)) {
      const { flowFile, order, startedAt, hasWaited } = arrival;
      const result = order === due ? 'success' : order < due ? 'skipped' : startedAt <= overdue ? 'overtook' : 'wait';
      if (result === 'wait' && holds) {
        held.push(arrival);
        continue;
      }
      const detail =
        result === 'skipped' ? `Skipped, FlowFile order was ${order} but current target is ${due}` : undefined;
      const marked = flowFile.withValues(NAMES, [startedAt, result, order === due ? undefined : due, detail]);
      if (result === 'wait' && hasWaited) to.wait.penalized(marked);
      else to[result](marked);
      if (result === 'success' || result === 'overtook') due = order === progress.last ? order : order + 1;
    }
    if (held.length > 0) this.waiting.set(group, held);
    else this.waiting.delete(group);
    if (due !== progress.due) this.store(group, { ...progress, due, advancedAt: Date.now() });
  }

  private forgetIdleGroups(now: number): void {
    const { memory } = this.settings;
    // The sweep reads every group, so it is not made for every batch.
    if (now - this.sweptAt < memory / 10) return;
    this.sweptAt = now;
    for (const group of Array.from(this.state.entries(), ([key]) => key)) {
      if (!this.waiting.has(group) && now - this.progressOf(group).advancedAt > memory) this.state.delete(group);
    }
  }

  private progressOf(group: string): Progress {
    return JSON.parse(this.state.get(group)!) as Progress;
  }

  private store(group: string, progress: Progress): void {
    this.state.set(group, JSON.stringify(progress));
  }
}
