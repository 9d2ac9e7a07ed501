import { ambient } from '@headrace/expression';
import { defineReportingTask, property, type FlowStatus } from '@headrace/sdk';

const COLUMNS = {
  received: 'In',
  sent: 'Out',
  failed: 'Failed',
  dropped: 'Dropped',
  queued: 'Queued',
  milliseconds: 'Busy ms',
} as const;

const KEYS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

export default defineReportingTask({
  type: 'org.apache.nifi.controller.ControllerStatusReportingTask',
  summary: "Logs a table of each processor's work, busiest first, and the flow's counters.",
  differences: [
    'Figures are totals since the start, not those of the last five minutes, and count FlowFiles, not bytes.',
    "There is no table of connections: what waits in them is in each processor's `Queued`.",
  ],
  properties: {
    showDeltas: property.boolean('Show Deltas', {
      description: 'Follows each figure with its change since the last report.',
      default: 'true',
    }),
    granularity: property.oneOf(
      'Reporting Granularity',
      { 'five-minutes': 'Five Minutes', 'one-second': 'One Second' },
      {
        description: 'With `one-second`, adds the FlowFiles that each processor sent per second since the last report.',
        formerly: 'reporting-granularity',
        default: 'five-minutes',
      },
    ),
  },

  create({ showDeltas, granularity }, { log }) {
    const showRate = granularity === 'one-second';
    let last: FlowStatus | undefined;
    let lastAt = ambient.now();

    function figure(value: number, before = 0): string {
      const change = Math.round(value) - Math.round(before);
      return showDeltas ? `${Math.round(value)} (${change < 0 ? '' : '+'}${change})` : String(Math.round(value));
    }

    return {
      report(status) {
        const seconds = Math.max(ambient.now() - lastAt, 1) / 1000;
        const earlier = new Map(last?.processors.map((processor) => [processor.id, processor]));
        const rows = status.processors
          .toSorted((left, right) => right.milliseconds - left.milliseconds)
          .map((processor) => {
            const before = earlier.get(processor.id);
            const rate = showRate ? [((processor.sent - (before?.sent ?? 0)) / seconds).toFixed(1)] : [];
            return [processor.name, ...KEYS.map((key) => figure(processor[key], before?.[key])), ...rate];
          });
        const heading = ['Processor', ...Object.values(COLUMNS), ...(showRate ? ['Out/s'] : [])];
        log.info(`Processor Statuses:\n${table([heading, ...rows])}`);

        const counters = Object.entries(status.counters).map(([name, value]) => [
          name,
          figure(value, last?.counters[name]),
        ]);
        if (counters.length > 0) log.info(`Counters:\n${table([['Counter', 'Value'], ...counters])}`);
        [last, lastAt] = [status, ambient.now()];
      },
    };
  },
});

/** The first column is aligned left, and the figures right. */
function table(rows: readonly string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const cell = (text: string, column: number): string =>
    column === 0 ? text.padEnd(widths[0]!) : text.padStart(widths[column]!);
  return rows.map((row) => row.map(cell).join(' | ')).join('\n');
}
