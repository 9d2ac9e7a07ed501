import { defineReportingTask, defineService, FlowFile, property, serviceType, StartError } from 'headrace';
import { describe, expect, test, vi } from 'vitest';
import { append, broker, drained, flowOf, group, merge, pause, processor, start, texts } from './kit.ts';

const Greeter = serviceType('Greeter');

describe('starting and stopping', () => {
  const greeter = (events) =>
    defineService({
      type: 'Greeter',
      summary: 'Greets, after its parent.',
      provides: [Greeter],
      properties: { parent: property.service('Parent', Greeter) },
      create({ parent }, { name }) {
        events.push(`start ${name}`);
        return { greet: () => `${parent?.greet() ?? ''}${name} `, close: () => void events.push(`close ${name}`) };
      },
    });

  test('services start before their users and close after them, and a child calls its parent', async () => {
    const events = [];
    const user = processor('User', undefined, {
      properties: { greeter: property.service('Greeter', Greeter, { required: true }) },
      create({ greeter }) {
        events.push('start user');
        return {
          transform: (flowFile, to) => to.success(flowFile.withContent(greeter.greet())),
          close: () => void events.push('close user'),
        };
      },
    });
    const service = (id, properties) => ({ id, name: id, type: 'Greeter', properties });
    const inner = group({
      id: 'inner',
      services: [service('child', { Parent: 'parent' })],
      processors: { user: { type: 'User', properties: { Greeter: 'child' } } },
      inputs: ['Enter'],
      outputs: ['Leave'],
      links: ['Enter > user', 'user > Leave'],
    });
    const description = {
      processors: { source: 'Broker' },
      services: [service('parent', {}), service('unused', {})],
      groups: [inner],
      outputs: ['Out'],
      links: ['source > Enter', 'Leave > Out'],
    };
    const dataflow = await start(description, [broker(['a'], { events }).component, greeter(events), user]);
    expect(await drained(dataflow)).toEqual(['parent child ']);
    await dataflow.close();
    expect(events).toEqual([
      'start parent',
      'start child',
      'start user',
      'acknowledge',
      'close user',
      'close child',
      'close parent',
    ]);
  });

  test('a service that is slow to start times out', async () => {
    const slow = defineService({
      type: 'Slow',
      summary: 'Never starts.',
      provides: [],
      standalone: true,
      properties: {},
      create: () => new Promise(() => {}),
    });
    const starting = start({ services: [{ id: 's', name: 'Pool', type: 'Slow', properties: {} }] }, [slow], {
      serviceStartTimeout: 20,
    });
    await expect(starting).rejects.toSatisfy(
      (error) => error instanceof StartError && error.message === 'Pool did not start: it took longer than 20 ms',
    );
  });

  test('reporting tasks and the status log run on their periods', async () => {
    const reports = [];
    const task = defineReportingTask({
      type: 'Task',
      summary: 'Reports.',
      properties: {},
      create: () => ({ report: (status) => void reports.push(status) }),
    });
    const description = {
      processors: { step: 'Append' },
      inputs: ['In'],
      outputs: ['Out'],
      links: ['In > step', 'step > Out'],
    };
    const reportingTasks = [{ id: 't', name: 't', type: 'Task', properties: {}, frequency: '10 ms' }];
    const dataflow = await start(flowOf(description, { reportingTasks }), [append, task], { statusInterval: 10 });
    await dataflow.process('a');
    await vi.waitFor(() => expect(reports.at(-1).processors).toMatchObject([{ name: 'step', received: 1, sent: 1 }]));
    await vi.waitFor(() => expect(dataflow.logs.at(-1).message).toMatch('Status of step: received 1, sent 1'));
  });
});

describe('continuous', () => {
  const counting = (type, polls, produce) =>
    processor(type, () => ({ poll: (to) => void (polls.push(Date.now()), produce?.(to)) }), { input: 'forbidden' });
  const alone = (source) => ({ processors: { source }, outputs: ['Out'], links: ['source > Out'] });
  const runFor = async (dataflow, milliseconds) => drained(dataflow, { stop: AbortSignal.timeout(milliseconds) });
  const emit = (to) => to.success(FlowFile.create('x'));
  const fail = () => {
    throw new Error('down');
  };

  test.each([
    ['an idle source', undefined, undefined, 12],
    ['a failing source', fail, undefined, 3],
    ['a source with a period', emit, { period: '100 ms' }, 5],
    ['a source with a cron schedule', emit, { cron: '0 0 0 1 1 ? 2099' }, 0],
  ])('F4: %s does not spin', async (_, produce, schedule, most) => {
    const polls = [];
    const dataflow = await start(alone({ type: 'Source', schedule }), [counting('Source', polls, produce)], {
      continuous: true,
    });
    await runFor(dataflow, 350);
    expect(polls.length).toBeLessThanOrEqual(most);
    expect(polls.length).toBeGreaterThanOrEqual(Math.min(most, 1));
  });

  test('a cron schedule fires', async () => {
    const stop = new AbortController();
    const source = counting('Source', [], (to) => (emit(to), stop.abort()));
    const dataflow = await start(alone({ type: 'Source', schedule: { cron: '* * * * * ?' } }), [source], {
      continuous: true,
    });
    expect(await drained(dataflow, { stop: stop.signal })).toEqual(['x']);
  });

  test('a failing part does not hold up an independent one', async () => {
    const source = broker(['a', 'b']);
    const description = {
      processors: { bad: 'Bad', good: 'Broker' },
      outputs: ['A', 'B'],
      links: ['bad > A', 'good > B'],
    };
    const dataflow = await start(description, [counting('Bad', [], fail), source.component], { continuous: true });
    const stop = new AbortController();
    const running = drained(dataflow, { stop: stop.signal });
    await vi.waitFor(() => expect(source.acknowledged).toEqual(['a', 'b']));
    stop.abort();
    await running;
    expect(dataflow.logs.find(({ level }) => level === 'error').message).toMatch(/Rolled back.*bad: down/);
  });

  const merging = (properties) => ({
    processors: { source: 'Broker', merge: merge({ 'Minimum Number of Entries': '3', ...properties }) },
    outputs: ['Out'],
    links: ['source > merge', 'merge.merged > Out'],
  });

  test('a bin below its minimum waits for more, and then for its age', async () => {
    const source = broker(['a']);
    const dataflow = await start(merging({ 'Max Bin Age': '1 sec' }), [source.component], {
      continuous: true,
      timeout: 200,
    });
    const stop = new AbortController();
    const running = drained(dataflow, { stop: stop.signal });
    await pause(50);
    source.waiting.push('b');
    await vi.waitFor(() => expect(source.acknowledged).toHaveLength(2), 10_000);
    stop.abort();
    expect(await running).toEqual(['a+b']);
  });

  test('stopping leaves a short bin with its source', async () => {
    const source = broker(['a']);
    const dataflow = await start(merging({}), [source.component], { continuous: true });
    expect([await runFor(dataflow, 50), source.waiting]).toEqual([[], ['a']]);
  });

  test('input is taken as it is enqueued', async () => {
    const dataflow = await start(
      { processors: { step: 'Append' }, inputs: ['In'], outputs: ['Out'], links: ['In > step', 'step > Out'] },
      [append],
      { continuous: true },
    );
    const outputs = [];
    const running = dataflow.run({ onOutput: (result) => void outputs.push(...texts(result)) });
    await pause(20);
    dataflow.enqueue('a');
    await vi.waitFor(() => expect(outputs).toEqual(['a!']));
    await dataflow.close();
    await running;
  });
});
