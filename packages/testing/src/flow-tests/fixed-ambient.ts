import { ambient } from '@headrace/expression';

const DEFAULT_CLOCK = '2025-01-01T12:00:00Z';

export function parseClock(text: string): number {
  const time = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[-+]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(time)) throw new Error(`expected a time with its zone, such as ${DEFAULT_CLOCK}`);
  return time;
}

/** Mulberry32. Snapshots hold what it gives, so it must never change. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

let turn: Promise<unknown> = Promise.resolve();

/** Does `work` with the clock stopped, and with UUIDs and random numbers that repeat. These are global, so calls take turns. */
export function withFixedAmbient<T>(
  { clock = DEFAULT_CLOCK, seed = 0 }: { clock?: string; seed?: number },
  work: () => Promise<T>,
): Promise<T> {
  const result = turn.then(async () => {
    const [real, now] = [{ ...ambient }, parseClock(clock)];
    let [uuids, integers] = [0, 0];
    Object.assign(ambient, {
      now: () => now,
      uuid: () => `00000000-0000-4000-8000-${String(++uuids).padStart(12, '0')}`,
      random: seeded(seed),
      nextInt: () => integers++,
    });
    try {
      return await work();
    } finally {
      Object.assign(ambient, real);
    }
  });
  turn = result.catch(() => {});
  return result;
}
