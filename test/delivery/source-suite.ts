import { describe, expect, it } from 'vitest';
import type { SourceAdapter } from './adapters.ts';
import { messagesNamed, type Answer, type Moment } from './probes.ts';
import { distinct, firstTime, Trial, type Reactions } from './trial.ts';

const EARLY = messagesNamed('early', 12);
const LATE = messagesNamed('late', 3);
const ALL = [...EARLY, ...LATE];

const FAILURES: [string, Moment, Answer][] = [
  ['an exception downstream', 'arrive', { fault: 'exception' }],
  ['a failure port', 'arrive', { fault: 'failure port' }],
  ['a sink that cannot commit', 'deliver', { fault: 'exception' }],
];

/** What every replayable source promises: it acknowledges what was delivered, and nothing else. */
export function describeSourceDelivery(name: string, adapter: SourceAdapter): void {
  async function prepare() {
    const source = await adapter.open();
    await source.send(EARLY);
    const trial = new Trial([source.step, ...(source.followedBy ?? [])], source.services);
    const delivered: string[] = [];
    const recording: Reactions = { deliver: (messages) => void delivered.push(...messages) };
    const untilDelivered = (messages: string[]) =>
      trial.until('all is delivered', () => messages.every((message) => delivered.includes(message)));
    /** A new run, which takes what is left and some new messages. */
    async function finish() {
      await source.send(LATE);
      const run = trial.start(recording);
      await untilDelivered(ALL);
      await run.stop();
    }
    return { source, trial, delivered, recording, untilDelivered, finish };
  }

  describe(`${name} as a source`, () => {
    it.each(FAILURES)('reads again after %s, in the same run and in the next', async (_, moment, answer) => {
      const { trial, delivered, finish } = await prepare();
      const failed: string[] = [];
      const run = trial.start({ [moment]: (messages: string[]) => (failed.push(...messages), answer) });
      await trial.until('a message comes again', () => distinct(failed).length < failed.length);
      await run.stop();
      await finish();
      expect(delivered.toSorted()).toEqual(ALL);
    });

    it('goes on after a failure, and does not read again what it has acknowledged', async () => {
      const { trial, delivered, recording, untilDelivered, finish } = await prepare();
      const run = trial.start({ ...recording, arrive: firstTime(() => ({ fault: 'exception' })) });
      await untilDelivered(EARLY);
      await run.stop();
      await finish();
      expect(delivered.toSorted()).toEqual(ALL);
    });

    if (adapter.restart)
      it('loses nothing when the server restarts during a transaction', async () => {
        const { source, trial, delivered, recording, untilDelivered } = await prepare();
        const restart = () => adapter.restart!().then(() => source.send(LATE));
        const run = trial.start({ ...recording, arrive: firstTime(restart) });
        await untilDelivered(ALL);
        await run.stop();
        expect(distinct(delivered)).toEqual(ALL);
      });

    it('finishes and acknowledges its transaction on SIGTERM', async () => {
      const { trial, delivered, recording, finish } = await prepare();
      const run = trial.spawn({ ...recording, arrive: firstTime(() => run.signal('SIGTERM')) });
      await trial.until('something is delivered', () => delivered.length > 0);
      expect(await run.exitStatus).toBe(0);
      await finish();
      expect(delivered.toSorted()).toEqual(ALL);
    });

    it('reads again after kill -9 during the commit', async () => {
      const { trial, delivered, finish } = await prepare();
      let isKilled = false;
      const run = trial.spawn({ deliver: () => run.signal('SIGKILL').then(() => void (isKilled = true)) });
      await trial.until('it is killed', () => isKilled);
      await finish();
      expect(delivered.toSorted()).toEqual(ALL);
    });
  });
}
