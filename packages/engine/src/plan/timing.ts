import { describeError, parseDuration } from '@headrace/sdk';
import type { ConfiguredProcessor } from './vertex.ts';

export interface RetryPolicy {
  readonly relationships: readonly string[];
  readonly count: number;
  /** Whether the whole processor waits, not only the FlowFile. */
  readonly pausesProcessor: boolean;
  /** The wait before the retry with this number, from 0. */
  wait(retry: number): number;
}

/** A processor's times, in milliseconds. */
export interface Timing {
  readonly penalty: number;
  readonly rest: number;
  readonly retry?: RetryPolicy;
  /** When a source runs next under `--continuous`, given the time of its last run, if any. */
  readonly nextRun: (last: number | undefined) => number;
}

export async function readTiming(processor: ConfiguredProcessor): Promise<Timing> {
  const { penaltyDuration, yieldDuration, retry, schedule = { period: '0 sec' }, bundle } = processor.spec;
  const duration = (setting: string, text: string | undefined, otherwise: number): number => {
    try {
      return text ? parseDuration(text) : otherwise;
    } catch (error) {
      processor.report('invalid-value', `${setting} cannot be "${text}": ${describeError(error)}`);
      return otherwise;
    }
  };
  const penalty = duration('Penalty Duration', penaltyDuration, 30_000);
  const rest = duration('Yield Duration', yieldDuration, 1000);
  const maxBackoff = duration('Retry Maximum Back Off Period', retry?.maxBackoff, 600_000);
  const pausesProcessor = retry?.backoff === 'yield';
  const policy: RetryPolicy | undefined = retry?.relationships.length
    ? {
        relationships: retry.relationships,
        count: retry.count ?? 10,
        pausesProcessor,
        wait: (number) => Math.min(maxBackoff, 2 ** Math.min(number, 40) * (pausesProcessor ? rest : penalty)),
      }
    : undefined;

  const period = 'period' in schedule ? duration('Run Schedule', schedule.period, 0) : 0;
  let nextRun = (last: number | undefined): number => (last === undefined ? 0 : last + period);
  if ('cron' in schedule) {
    try {
      const { Cron } = await import('croner');
      // NiFi 1.x counts weekdays from Sunday = 1, as Quartz does; NiFi 2 from Sunday = 0.
      const alternativeWeekdays = /^[01]\./.test(bundle?.version ?? '');
      const cron = new Cron(schedule.cron.trim().replaceAll('?', '*'), { alternativeWeekdays, sloppyRanges: true });
      nextRun = (last) => cron.nextRun(new Date(last ?? Date.now()))?.getTime() ?? Infinity;
    } catch (error) {
      processor.report('invalid-value', `The cron schedule cannot be "${schedule.cron}": ${describeError(error)}`);
    }
  }
  return { penalty, rest, retry: policy, nextRun };
}
