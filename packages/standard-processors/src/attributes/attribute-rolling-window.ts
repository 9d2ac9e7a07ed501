import { ambient } from '@headrace/expression';
import { doubleToString, parseDouble } from '@headrace/java-compat';
import { defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.stateful.analysis.AttributeRollingWindow',
  summary: 'Keeps the sum, count, mean and variance of a value over a recent period.',
  differences: [
    'Values that arrive within one millisecond all count. NiFi keeps only the last of them.',
    'Nothing goes to `set state fail`: state commits with the transaction, or the transaction rolls back.',
  ],
  properties: {
    value: property.parsed('Value to Track', parseValue, {
      description: 'The number that each FlowFile adds.',
      formerly: 'Value to track',
      required: true,
      expressions: 'flowfile',
    }),
    window: property.duration('Time Window', {
      description: 'How long a value counts.',
      formerly: 'Time window',
      required: true,
    }),
    subwindow: property.duration('Subwindow Length', {
      description: 'Adds values up by this period, which keeps the state small. The variance is then that of the sums.',
      formerly: 'Sub-window length',
    }),
  },
  relationships: ['success', 'failure', 'set state fail'],
  writes: {
    rolling_window_value: 'The sum.',
    rolling_window_count: 'The number of values.',
    rolling_window_mean: 'Their mean.',
    rolling_window_variance: 'Their sample variance.',
    rolling_window_stddev: 'Its square root.',
  },

  async create({ value, window, subwindow }, context) {
    // The summary of each period, by its start.
    const state = await context.state();
    const asSample = (period: Summary): Summary => (subwindow ? { ...period, samples: 1, squares: 0 } : period);

    /** Forgets what has left the window, and sums up all but the period that is open at `now`. */
    function survey(now: number): Survey {
      const result = { now, openedAt: now, open: EMPTY, closed: EMPTY };
      for (const [key, text] of Array.from(state.entries())) {
        const age = now - Number(key);
        if (age > window) state.delete(key);
        else if (age >= 0 && age <= (subwindow ?? 0)) [result.openedAt, result.open] = [Number(key), decode(text)];
        else result.closed = combine(result.closed, asSample(decode(text)));
      }
      return result;
    }

    return (flowFile, to) => {
      let amount: number;
      try {
        amount = value(flowFile);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const now = ambient.now();
      const latest = context.transaction.local(survey, () => survey(now));
      if (latest.now !== now) Object.assign(latest, survey(now));
      latest.open = combine(latest.open, { count: 1, samples: 1, sum: amount, squares: 0 });
      state.set(String(latest.openedAt), encode(latest.open));

      const { count, samples, sum, squares } = combine(latest.closed, asSample(latest.open));
      const variance = samples > 1 ? squares / (samples - 1) : 0;
      to.success(
        flowFile.withAttributes({
          rolling_window_value: doubleToString(sum),
          rolling_window_count: count,
          rolling_window_mean: doubleToString(sum / count),
          rolling_window_variance: doubleToString(variance),
          rolling_window_stddev: doubleToString(Math.sqrt(variance)),
        }),
      );
    };
  },
});

interface Summary {
  readonly count: number;
  /** What the variance is taken over: values, or the sums of subwindows. */
  readonly samples: number;
  readonly sum: number;
  /** The sum of the samples' squared distances from their mean. */
  readonly squares: number;
}

interface Survey {
  now: number;
  openedAt: number;
  open: Summary;
  closed: Summary;
}

const EMPTY: Summary = { count: 0, samples: 0, sum: 0, squares: 0 };

function combine(left: Summary, right: Summary): Summary {
  if (left.samples === 0) return right;
  const samples = left.samples + right.samples;
  const distance = right.sum / right.samples - left.sum / left.samples;
  const squares = left.squares + right.squares + (distance * distance * left.samples * right.samples) / samples;
  return { count: left.count + right.count, samples, sum: left.sum + right.sum, squares };
}

const encode = ({ count, sum, squares }: Summary): string => `${count} ${sum} ${squares}`;

function decode(text: string): Summary {
  const [count = 0, sum = 0, squares = 0] = text.split(' ').map(Number);
  return { count, samples: count, sum, squares };
}

function parseValue(text: string): number {
  const value = parseDouble(text);
  if (value === undefined) throw new Error('expected a number');
  return value;
}
