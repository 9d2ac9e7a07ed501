import { describe, expect, it } from 'vitest';
import type { SinkAdapter } from './adapters.ts';
import { messagesNamed, type Fault } from './probes.ts';
import { distinct, firstTime, Trial, type Reactions } from './trial.ts';

const ALL = messagesNamed('sent', 12);
const PER_TRANSACTION = 4;

/** What every sink promises: all that the source acknowledges has arrived, and a replay does not jam. */
export function describeSinkDelivery(name: string, adapter: SinkAdapter): void {
  async function prepare() {
    const sink = await adapter.open();
    const trial = new Trial([{ type: 'delivery.Feeder' }, sink.step], sink.services);
    const acknowledged = new Set<string>();
    const acknowledgedTooSoon: string[] = [];
    const feeding = {
      feed: () => ({
        feed: ALL.filter((message) => !acknowledged.has(message))
          .slice(0, PER_TRANSACTION)
          .map((message) => ({ message, content: sink.contentOf?.(message) ?? message })),
      }),
      async acknowledge(messages: readonly string[]) {
        const received = await sink.received();
        acknowledgedTooSoon.push(...messages.filter((message) => !received.includes(message)));
        for (const message of messages) acknowledged.add(message);
      },
    };
    /** Runs until all is acknowledged, and returns what has arrived. */
    async function finish(reactions?: Reactions) {
      const run = trial.start({ ...feeding, ...reactions });
      await trial.until('all is acknowledged', () => acknowledged.size === ALL.length);
      await run.stop();
      expect(acknowledgedTooSoon).toEqual([]);
      return (await sink.received()).toSorted();
    }
    return { trial, feeding, acknowledged, finish };
  }
  const allowingReplays = (received: string[]) => (adapter.rollsBack ? received : distinct(received));

  describe(`${name} as a sink`, () => {
    it('has delivered each message, once, when the source acknowledges it', async () => {
      const { finish } = await prepare();
      expect(await finish()).toEqual(ALL);
    });

    it.each<Fault>(['exception', 'failure port'])('takes the replay after a downstream %s', async (fault) => {
      const { finish } = await prepare();
      expect(allowingReplays(await finish({ arrive: firstTime(() => ({ fault })) }))).toEqual(ALL);
    });

    if (adapter.restart)
      it('loses nothing when the server restarts during a transaction', async () => {
        const { finish } = await prepare();
        expect(distinct(await finish({ arrive: firstTime(() => adapter.restart!()) }))).toEqual(ALL);
      });

    it('finishes its transaction on SIGTERM', async () => {
      const { trial, feeding, acknowledged, finish } = await prepare();
      const run = trial.spawn({ ...feeding, arrive: firstTime(() => run.signal('SIGTERM')) });
      await trial.until('something is acknowledged', () => acknowledged.size > 0);
      expect(await run.exitStatus).toBe(0);
      expect(acknowledged.size).toBe(PER_TRANSACTION);
      expect(await finish()).toEqual(ALL);
    });

    it('takes the replay after kill -9 before the commit', async () => {
      const { trial, feeding, finish } = await prepare();
      let isKilled = false;
      const run = trial.spawn({ ...feeding, arrive: () => run.signal('SIGKILL').then(() => void (isKilled = true)) });
      await trial.until('it is killed', () => isKilled);
      expect(allowingReplays(await finish())).toEqual(ALL);
    });
  });
}
