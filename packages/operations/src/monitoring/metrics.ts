import type { TransactionReport } from '@headrace/engine';
import { redact, type FlowStatus, type ProcessorStatus } from '@headrace/sdk';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

type Sample = readonly [labels: Record<string, string>, value: number];

const DURATION_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 600];

const ofFlow =
  (value: (status: FlowStatus) => number) =>
  (status: FlowStatus): Sample[] => [[{}, value(status)]];

const ofEachProcessor =
  (value: (processor: ProcessorStatus) => number) =>
  ({ processors }: FlowStatus): Sample[] =>
    processors.map((processor) => [
      { id: processor.id, name: redact(processor.name), type: processor.type.split('.').at(-1)! },
      value(processor),
    ]);

const COUNTERS: readonly (readonly [name: string, help: string, samples: (status: FlowStatus) => Sample[]])[] = [
  ['transactions_committed', 'Transactions that moved data and committed.', ofFlow(({ committed }) => committed)],
  ['transactions_rolled_back', 'Transactions that rolled back.', ofFlow(({ rolledBack }) => rolledBack)],
  ['flowfiles_read', 'FlowFiles that committed transactions took in.', ofFlow(({ read }) => read)],
  ['flowfiles_output', 'FlowFiles that left by output ports.', ofFlow(({ output }) => output)],
  ['flowfiles_parked', 'FlowFiles that were parked.', ofFlow(({ parked }) => parked)],
  ['flowfiles_set_aside', 'FlowFiles that went to the dead-letter directory.', ofFlow(({ setAside }) => setAside)],
  ['processor_received', 'FlowFiles that a processor took.', ofEachProcessor(({ received }) => received)],
  ['processor_sent', 'FlowFiles that a processor passed on.', ofEachProcessor(({ sent }) => sent)],
  ['processor_failed', 'FlowFiles that a processor routed with a cause.', ofEachProcessor(({ failed }) => failed)],
  ['processor_dropped', 'FlowFiles that were auto-terminated or expired.', ofEachProcessor(({ dropped }) => dropped)],
  ['processor_seconds', 'Time spent in a processor.', ofEachProcessor(({ milliseconds }) => milliseconds / 1000)],
];

/** Prometheus metrics that are read from the flow's status when they are scraped, and so cost nothing between. */
export class Metrics {
  readonly registry = new Registry();
  private readonly durations: Histogram;
  private readonly lastCommit: Gauge;

  constructor(flow: string, status: () => FlowStatus | undefined) {
    const registers = [this.registry];
    const labelNames = ['id', 'name', 'type', 'counter'];
    const collector = (samples: (status: FlowStatus) => Sample[]) =>
      function (this: Counter | Gauge): void {
        const now = status();
        this.reset();
        for (const [labels, value] of now ? samples(now) : []) this.inc(labels, value);
      };
    this.registry.setDefaultLabels({ flow: redact(flow) });
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 250 });
    for (const [name, help, samples] of COUNTERS)
      new Counter({ name: `headrace_${name}_total`, help, labelNames, registers, collect: collector(samples) });
    new Gauge({
      name: 'headrace_counter',
      help: "The flow's own counters.",
      labelNames,
      registers,
      collect: collector(({ counters }) =>
        Object.entries(counters).map(([name, value]) => [{ counter: redact(name) }, value]),
      ),
    });
    this.durations = new Histogram({
      name: 'headrace_transaction_seconds',
      help: 'From the start of a transaction to its commit or rollback.',
      buckets: DURATION_BUCKETS,
      registers,
    });
    this.lastCommit = new Gauge({
      name: 'headrace_last_commit_timestamp_seconds',
      help: 'When data last committed.',
      registers,
    });
  }

  observe({ milliseconds, failure }: Pick<TransactionReport, 'milliseconds'> & { failure?: unknown }): void {
    this.durations.observe(milliseconds / 1000);
    if (!failure) this.lastCommit.setToCurrentTime();
  }
}
