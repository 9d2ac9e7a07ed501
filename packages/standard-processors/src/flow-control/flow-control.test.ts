import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ambient } from '@headrace/expression';
import { capture, chainFlow, runChain, type Captured } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Throttle } from './throttle.ts';

// NiFi's recorded answers, in conformance/, cover the rest.

describe('GenerateFlowFile', () => {
  async function generate(properties: Record<string, string>) {
    const step = { type: 'GenerateFlowFile', properties: { 'Batch Size': '2', ...properties } };
    return (await runChain({ source: true, steps: [step] })).ports['1.success']!.map(({ content }) => content);
  }

  test('repeats its random content unless it must be unique', async () => {
    expect(new Set(await generate({ 'File Size': '100 KB' })).size).toBe(1);
    const unique = await generate({ 'File Size': '100 KB', 'Unique FlowFiles': 'true' });
    expect(new Set(unique).size).toBe(2);
    expect(unique[0]).toMatch(/^[ -~]{102400}$/);
  });

  test('refuses custom text that must be unique', async () => {
    await expect(generate({ 'Custom Text': 'x', 'Unique FlowFiles': 'true' })).rejects.toThrow('"Unique FlowFiles"');
  });
});

test('RetryFlowFile ends a loop after its maximum', async () => {
  const properties = { 'Maximum Retries': '4', tried: '${flowfile.retries}' };
  const steps = [{ type: 'RetryFlowFile', properties, loop: ['retry'], options: { penaltyDuration: '1 ms' } }];
  const { ports } = await runChain({ steps, inputs: ['x'] });
  const [{ attributes }] = ports['1.retries_exceeded'] as [Captured];
  expect(attributes.tried).toBe('4');
  expect(attributes).not.toHaveProperty(['flowfile.retries']);
});

describe('ControlRate', () => {
  const byCount = { 'Rate Control Criteria': 'flowfile count', 'Maximum Rate': '2' };

  test('holds FlowFiles and passes all of them on, in order', async () => {
    const { ports } = await runChain({
      steps: [
        { type: 'DuplicateFlowFile', properties: { 'Number of Copies': '4' }, next: 'success' },
        { type: 'ControlRate', properties: { ...byCount, 'Time Duration': '20 ms' } },
      ],
      inputs: ['x'],
    });
    expect(ports['2.success']!.map(({ attributes }) => attributes['copy.index'])).toEqual(['1', '2', '3', '4', '0']);
  });

  test('limits each group on its own', async () => {
    const properties = { ...byCount, 'Grouping Attribute': 'g', 'Rate Exceeded Strategy': "Route to 'rate exceeded'" };
    const inputs = ['a1', 'a2', 'b1', 'a3', 'b2'].map((content) => ({ content, attributes: { g: content[0]! } }));
    const { ports } = await runChain({ steps: [{ type: 'ControlRate', properties }], inputs });
    expect(ports['1.rate exceeded']!.map(({ content }) => content)).toEqual(['a3']);
  });

  test('has room again as each amount leaves the period', () => {
    const throttle = new Throttle(2, 1000);
    throttle.admit(1, 0);
    throttle.admit(1, 400);
    expect(throttle.readyAt(500)).toBe(1000);
    expect(throttle.readyAt(1000)).toBeLessThanOrEqual(1000);
    throttle.admit(1, 1000);
    expect(throttle.readyAt(1000)).toBe(1400);
  });

  test('waits longer after an amount that is over the limit', () => {
    const throttle = new Throttle(10, 1000);
    throttle.admit(35, 0);
    expect(throttle.readyAt(2000)).toBe(3500);
  });
});

test('MonitorActivity reports a silence once, and its end', async () => {
  const now = vi.spyOn(ambient, 'now').mockReturnValue(1000);
  const workDirectory = mkdtempSync(join(tmpdir(), 'monitor-'));
  const properties = { 'Copy Attributes': 'true', 'Activity Restored Message': '${who} ${inactivityDurationMillis}' };
  const flow = await chainFlow({
    steps: [{ type: 'MonitorActivity', properties, options: { yieldDuration: '5 ms' } }],
  });
  const dataflow = await loadFlow(flow, { continuous: true, workDirectory });
  const stop = new AbortController();
  const seen: string[] = [];
  const running = dataflow.run({
    stop: stop.signal,
    onOutput: (outputs) =>
      void seen.push(...Array.from(outputs, ({ port, flowFile }) => `${port} ${capture(flowFile).content}`)),
  });
  onTestFinished(async () => {
    stop.abort();
    await running;
    await dataflow.close();
    now.mockRestore();
    rmSync(workDirectory, { recursive: true });
  });

  now.mockReturnValue(361_000);
  await expect.poll(() => seen, { timeout: 5000 }).toEqual([expect.stringMatching(/^1.inactive .* for 6 minutes$/)]);
  now.mockReturnValue(901_000);
  dataflow.enqueue('data', { attributes: { who: 'sensor' } });
  await expect
    .poll(() => seen.slice(1).sort(), { timeout: 5000 })
    .toEqual(['1.activity.restored sensor 900000', '1.success data']);
});
