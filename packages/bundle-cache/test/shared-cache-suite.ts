import { runChain, type Chain, type ChainRun } from '@headrace/testing';
import { expect, test } from 'vitest';
import { contents, detect, fetchValue, keyed, notify, pausing, put, wait } from './steps.ts';

/** What holds for every cache that outlives a run. `open` gives services with a `cache`, empty for each test. */
export function testLastingCache(open: () => Chain['services'], { isShared = true } = {}): void {
  function runner() {
    const services = open();
    return async (run: Omit<ChainRun, 'services'>) => contents(await runChain({ ...run, services }));
  }

  test('DetectDuplicate has seen what was committed, and not what was rolled back', async () => {
    const run = runner();
    await run({ steps: [detect()], inputs: keyed('kept') });
    await expect(run({ steps: [detect()], inputs: keyed('lost'), failOn: ['non-duplicate'] })).rejects.toThrow(
      /Failure/,
    );
    expect(await run({ steps: [detect()], inputs: keyed('kept', 'lost', 'lost') })).toEqual({
      '1.duplicate': ['kept', 'lost'],
      '1.non-duplicate': ['lost'],
    });
  });

  test('values come back byte for byte', async () => {
    const services = open();
    const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, at) => at % 251));
    await runChain({ services, steps: [put()], inputs: [bytes], attributes: { key: 'ké y' } });
    const { ports } = await runChain({ services, steps: [fetchValue()], inputs: [''], attributes: { key: 'ké y' } });
    expect(ports['1.success']![0]!.bytes.equals(bytes)).toBe(true);
  });

  test('a rollback neither gives a signal nor uses one up', async () => {
    const run = runner();
    const inputs = keyed('s');
    await expect(run({ steps: [notify()], inputs, failOn: ['success'] })).rejects.toThrow(/Failure/);
    expect(await run({ steps: [wait()], inputs })).toEqual({ '1.wait': ['s'] });
    await run({ steps: [notify()], inputs });
    await expect(run({ steps: [wait()], inputs, failOn: ['success'] })).rejects.toThrow(/Failure/);
    expect(await run({ steps: [wait()], inputs: keyed('s', 's') })).toEqual({ '1.success': ['s'], '1.wait': ['s'] });
  });

  if (!isShared) return;

  test('counts that another run commits meanwhile are not lost', async () => {
    const run = runner();
    const inputs = keyed('s');
    const { step, components } = pausing(() => run({ steps: [notify({ 'Signal Counter Delta': '10' })], inputs }));
    await run({ steps: [notify({}, { next: 'success' }), step], inputs, components });
    expect(await run({ steps: [fetchValue()], inputs })).toEqual({
      '1.success': ['{"counts":{"default":11},"attributes":{},"releasableCount":0}'],
    });
  });

  test('a Wait that holds a FlowFile sees the signal of another run on top of its own', async () => {
    const run = runner();
    const inputs = keyed('s');
    let other: Promise<unknown> | undefined;
    const { step, components } = pausing(() => void (other = run({ steps: [notify()], inputs })));
    const steps = [
      notify({}, { next: 'success' }),
      { ...step, next: 'success' },
      wait({ 'Target Signal Count': '2' }, { loop: ['wait'] }),
    ];
    expect(await run({ steps, inputs, components })).toEqual({ '3.success': ['s'] });
    await other;
    expect(await run({ steps: [fetchValue()], inputs })).toEqual({ '1.not-found': ['s'] });
  });
}
