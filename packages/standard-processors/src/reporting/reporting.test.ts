import type { ComponentContext, FlowStatus } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';
import controllerStatus from './controller-status-reporting-task.ts';

async function logged(type: string, properties: Record<string, string>, content: string | Uint8Array = 'body') {
  const attributes = { b: '2', a: '1', token: 'hidden' };
  const { logs, ports } = await runChain({ steps: [{ type, properties }], inputs: [content], attributes });
  expect(ports['1.success']).toHaveLength(1);
  return logs.map(({ level, message }) => `${level} ${message.replace(/FlowFile [\da-f-]{36}/, 'FlowFile')}`);
}

test('LogMessage logs at the level that an expression gives', async () => {
  const properties = {
    'log-level': "${a:equals(1):ifElse('WARN', 'info')}",
    'log-prefix': 'b=',
    'log-message': '${b}',
  };
  expect(await logged('LogMessage', properties)).toEqual(['warn b=2']);
});

test('LogMessage does not evaluate a message that is not logged', async () => {
  expect(await logged('LogMessage', { 'Log Level': 'trace', 'Log Message': '${a:divide(0)}' })).toEqual([]);
});

const chosen = {
  'Log Level': 'warn',
  'Attributes to Log': 'b, a, token',
  'Attributes to Ignore Regular Expression': 'tok.*',
  'Log FlowFile Properties': 'false',
  'Log Payload': 'true',
};

test('LogAttribute lists the chosen attributes in order, with the content', async () => {
  const rule = `${'-'.repeat(23)}got1${'-'.repeat(23)}`;
  expect(await logged('LogAttribute', { ...chosen, 'Log Prefix': 'got${a}' })).toEqual([
    `warn logging for FlowFile\n${rule}\nFlowFile Attribute Map Content\nKey: 'a'\n\tValue: '1'\nKey: 'b'\n\tValue: '2'\n${rule}\nbody`,
  ]);
});

test('LogAttribute passes on content that is not text', async () => {
  expect(await logged('LogAttribute', { ...chosen, 'Output Format': 'Single Line' }, Buffer.of(0xff))).toEqual([
    'warn logging for FlowFile\nFlowFile Properties: {a=1, b=2}\n(The content is not UTF-8 text, so it is not logged.)',
  ]);
});

test('UpdateCounter adds to the counter that it names', async () => {
  const steps = [{ type: 'UpdateCounter', properties: { 'Counter Name': '${filename} bytes', Delta: '${fileSize}' } }];
  expect((await runChain({ steps, inputs: ['ab', 'cde'] })).counters).toEqual({ 'input.dat bytes': 5 });
});

test('ControllerStatusReportingTask shows totals and changes, busiest first', async () => {
  const lines: string[] = [];
  const context = { log: { info: (message: string) => void lines.push(message) } } as ComponentContext;
  const task = await controllerStatus.create(
    { showDeltas: true, granularity: 'five-minutes', dynamic: new Map() } as never,
    context,
  );
  const status = (count: number): FlowStatus => ({
    name: 'flow',
    committed: 1,
    rolledBack: 0,
    read: count,
    output: 0,
    parked: 0,
    counters: { rows: count },
    processors: ['Idle', 'Busy'].map((name, index) => ({
      id: name,
      name,
      type: name,
      failed: 0,
      dropped: 0,
      queued: 0,
      received: count * index,
      sent: count * index,
      milliseconds: index,
    })),
  });
  await task.report(status(2));
  await task.report(status(5));
  expect(lines.slice(2).join('\n').replace(/ +/g, ' ').split('\n')).toEqual([
    'Processor Statuses:',
    'Processor | In | Out | Failed | Dropped | Queued | Busy ms',
    'Busy | 5 (+3) | 5 (+3) | 0 (+0) | 0 (+0) | 0 (+0) | 1 (+0)',
    'Idle | 0 (+0) | 0 (+0) | 0 (+0) | 0 (+0) | 0 (+0) | 0 (+0)',
    'Counters:',
    'Counter | Value',
    'rows | 5 (+3)',
  ]);
});
