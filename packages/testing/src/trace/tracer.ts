import type { Routing, StartOptions } from '@headrace/engine';
import { describeError, redact, type Content, type FlowFile, type FlowFileIdentity, type Step } from '@headrace/sdk';
import { overriding } from '../sandbox/overriding.ts';
import { masked } from '../sandbox/text.ts';

/** A FlowFile leaving a processor or a port. It holds no secret. */
export interface Hop {
  /** The index of the hop that brought in what this was made from. */
  readonly parent: number | undefined;
  readonly id: string;
  readonly name: string;
  readonly relationship: string;
  /** The places where its way ends right after this, such as output ports. */
  readonly ends: readonly string[];
  /** The processors that get it. */
  readonly next: readonly string[];
  readonly isDropped: boolean;
  /** How many FlowFiles the processor had taken in, where it made this from several. */
  readonly inputs?: number;
  /** A port takes no time. */
  readonly milliseconds: number | undefined;
  readonly attributes: Readonly<Record<string, string>>;
  /** Set where the content has changed. */
  readonly content?: Preview;
  readonly failure?: string;
}

export interface Preview {
  readonly size: number;
  /** The start of it. Absent if it is not text. */
  readonly text?: string;
  readonly isCut: boolean;
}

interface Last {
  readonly hop: number;
  readonly content: Content;
}

/** What a processor is working on. */
interface Activity {
  /** That of a transform's input, or of the latest input of a batch step that is followed. */
  last: Last | undefined;
  isBatch: boolean;
  /** Since its last output. */
  inputs: number;
  started: number;
  failures: number;
}

const MOST_HOPS = 20_000;
const PREVIEW = 2000;
/** Read beyond the preview, so that a secret that lies across its end is still recognised. */
const MARGIN = 8192;
const END_NAMES: Readonly<Record<string, string>> = {
  output: 'output port',
  failure: 'failure port',
  disabled: 'parked at',
  'dead-end': 'parked at',
};

/** Follows FlowFiles through a flow. Memory stays bounded: of those that a processor starts, the first `limit` are followed, and as many failures. */
export class Tracer {
  readonly hops: Hop[] = [];
  /** All that was routed, followed or not: by identifier, then by relationship. */
  readonly counts = new Map<string, Map<string, number>>();
  /** Give these to the flow as it starts. */
  readonly hooks: Required<Pick<StartOptions, 'intercept' | 'onRoute'>> = {
    intercept: (step, { id }) => this.intercept(step, this.activityOf(id)),
    onRoute: (routing) => this.record(routing),
  };
  /** How many FlowFiles were not followed. */
  unfollowed = 0;
  private readonly limit: number;
  private readonly last = new WeakMap<FlowFileIdentity, Last>();
  private readonly ignored = new WeakSet<FlowFileIdentity>();
  private readonly activities = new Map<string, Activity>();
  /** One step runs at a time, so the time since the last event is that of the step which causes the next. */
  private mark = performance.now();

  constructor(limit: number) {
    this.limit = limit;
  }

  private activityOf(id: string): Activity {
    const activity = this.activities.get(id) ?? { last: undefined, isBatch: false, inputs: 0, started: 0, failures: 0 };
    this.activities.set(id, activity);
    return activity;
  }

  private intercept(step: Step, activity: Activity): Step {
    activity.isBatch = step.transform === undefined || step.holding !== undefined;
    const take = (flowFiles: readonly FlowFile[]): void => {
      if (!activity.isBatch) activity.last = undefined;
      for (const { identity } of flowFiles) activity.last = this.last.get(identity) ?? activity.last;
      activity.inputs += flowFiles.length;
      this.mark = performance.now();
    };
    return overriding(step, {
      poll: step.poll && ((to) => (take([]), step.poll!(to))),
      flush: step.flush && ((to, reason) => (take([]), step.flush!(to, reason))),
      transform: step.transform && ((flowFile, to) => (take([flowFile]), step.transform!(flowFile, to))),
      batch: step.batch && ((flowFiles, to) => (take(flowFiles), step.batch!(flowFiles, to))),
    });
  }

  private record({ from, relationship, flowFile, cause, deliveries }: Routing): void {
    const milliseconds = from.role === 'processor' ? performance.now() - this.mark : undefined;
    const counts = this.counts.get(from.id) ?? new Map<string, number>();
    this.counts.set(from.id, counts.set(relationship, (counts.get(relationship) ?? 0) + 1));
    const activity = this.activityOf(from.id);
    const own = this.last.get(flowFile.identity);
    const isIgnored = this.ignored.has(flowFile.identity);
    const last = own ?? (isIgnored ? undefined : activity.last);
    const mayStart = !isIgnored && (last !== undefined || activity.inputs === 0);
    const isFollowed =
      own !== undefined ||
      (mayStart && activity.started++ < this.limit) ||
      (cause !== undefined && activity.failures++ < this.limit);

    if (!isFollowed || this.hops.length >= MOST_HOPS) {
      if (!isIgnored) this.unfollowed++;
      for (const copy of deliveries) this.ignored.add(copy.flowFile.identity);
    } else {
      const hop = this.hops.push({
        parent: last?.hop,
        id: from.id,
        name: redact(from.name),
        relationship: redact(relationship),
        ends: deliveries.flatMap(({ to }) => (END_NAMES[to.role] ? redact(`${END_NAMES[to.role]} "${to.name}"`) : [])),
        isDropped: deliveries.length === 0,
        next: deliveries.flatMap(({ to }) => (to.role === 'processor' ? redact(to.name) : [])),
        ...(!own && activity.isBatch && activity.inputs > 1 && { inputs: activity.inputs }),
        milliseconds,
        attributes: masked(flowFile.attributes),
        ...(last?.content !== flowFile.content && { content: previewOf(flowFile.content) }),
        ...(cause !== undefined && { failure: describeError(cause) }),
      });
      for (const copy of deliveries) this.last.set(copy.flowFile.identity, { hop: hop - 1, content: flowFile.content });
    }
    if (!own && !isIgnored && activity.isBatch) activity.inputs = 0;
    this.mark = performance.now();
  }
}

function previewOf(content: Content): Preview {
  try {
    const { size } = content;
    const bytes = content.slice(0, Math.min(size, PREVIEW + MARGIN)).bytes();
    const text = redact(bytes.toString());
    const start = text.slice(0, PREVIEW);
    return /[\0\uFFFD]/.test(start)
      ? { size, isCut: true }
      : { size, text: start, isCut: text.length > PREVIEW || size > bytes.length };
  } catch {
    return { size: 0, isCut: true }; // A value that cannot be written. The step that needs its bytes reports that.
  }
}
