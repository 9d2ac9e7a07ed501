import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { AbortedError, CommitError, ComponentError, FailurePortError, TimeoutError, UsageError } from 'headrace';
import { describe, expect, test } from 'vitest';
import { append, broker, drained, group, pause, processor, scratch, start, texts } from './kit.ts';

const through = (type) => ({
  processors: { source: 'Broker', step: type },
  outputs: ['Out'],
  links: ['source > step', 'step > Out'],
});
const fromPort = (type) => ({
  processors: { step: type },
  inputs: ['In'],
  outputs: ['Out'],
  links: ['In > step', 'step > Out'],
});

const failsOn = (text) =>
  processor('Picky', () => (flowFile, to) => {
    if (flowFile.content.text() === text) throw new Error(`no ${text}`);
    to.success(flowFile);
  });

describe('commit', () => {
  test('sinks go first, then state, and the source last, whether actions are sync or async', async () => {
    const events = [];
    const source = broker(['a'], { events });
    const enlisting = processor('Enlisting', undefined, {
      create: (_, context) => (flowFile, to) => {
        context.transaction.enlist({ phase: 'record', commit: () => void events.push('record') });
        context.transaction.enlist({
          phase: 'deliver',
          commit: () => pause(5).then(() => void events.push('deliver')),
        });
        context.transaction.enlist({ phase: 'deliver-last', commit: () => void events.push('deliver-last') });
        to.success(flowFile);
      },
    });
    const result = await (await start(through('Enlisting'), [source.component, enlisting])).trigger();
    expect(events).toEqual([]);
    await result.acknowledge();
    expect(events).toEqual(['deliver', 'deliver-last', 'record', 'acknowledge']);
  });

  test('F7: a sink that fails to commit keeps both state and source where they were', async () => {
    const source = broker(['a']);
    let state;
    const sink = processor('Sink', async (context) => {
      state = await context.state();
      return (flowFile, to) => {
        state.set('seen', 'a');
        context.transaction.enlist({ phase: 'deliver', commit: () => Promise.reject(new Error('disk full')) });
        to.success(flowFile);
      };
    });
    const result = await (await start(through('Sink'), [source.component, sink])).trigger();
    await expect(result.acknowledge()).rejects.toThrow(CommitError);
    expect([state.get('seen'), source.acknowledged, source.waiting]).toEqual([undefined, [], ['a']]);
  });

  test('F7: closing rolls back a result that was not acknowledged', async () => {
    const source = broker(['a']);
    const dataflow = await start(through('Append'), [source.component, append]);
    const result = await dataflow.trigger();
    await dataflow.close();
    expect([source.acknowledged, source.waiting]).toEqual([[], ['a']]);
    await expect(result.acknowledge()).rejects.toThrow(UsageError);
  });

  test('output that nobody takes is not acknowledged', async () => {
    const source = broker(['a']);
    const dataflow = await start(through('Append'), [source.component, append]);
    await expect(dataflow.run()).rejects.toThrow('onOutput');
    expect(source.waiting).toEqual(['a']);
  });
});

describe('rollback', () => {
  test('an exception empties every queue, and the data is read again', async () => {
    const source = broker(['a', 'b', 'c'], { batchSize: 3 });
    const dataflow = await start(through('Picky'), [source.component, failsOn('b')]);
    const error = await dataflow.trigger().catch((error) => error);
    expect(error).toBeInstanceOf(ComponentError);
    expect(error.message).toBe('step: no b');
    source.waiting.splice(1, 1);
    expect(await drained(dataflow)).toEqual(['a', 'c']);
  });

  test.each([
    ['by name', 'Bad', { failurePorts: ['Bad'] }],
    ['by its function', { id: 'Bad', failure: true }, {}],
  ])('a failure port in an inner group fails the transaction, %s', async (_, port, options) => {
    const source = broker(['a']);
    const inner = group({
      id: 'inner',
      inputs: ['Enter'],
      funnels: ['f'],
      outputs: [port],
      links: ['Enter > f', 'f > Bad'],
    });
    const dataflow = await start(
      { processors: { source: 'Broker' }, groups: [inner], links: ['source > Enter'] },
      [source.component],
      options,
    );
    await expect(dataflow.trigger()).rejects.toSatisfy(
      (error) => error instanceof FailurePortError && error.port === 'Bad',
    );
    expect(source.waiting).toEqual(['a']);
  });

  test('a cancelled trigger gives no output, and leaves nothing queued', async () => {
    const source = broker(['a', 'b'], { batchSize: 2 });
    const controller = new AbortController();
    const slow = processor('Slow', (context) => async () => {
      const { signal } = context.transaction;
      await new Promise((resolve) => (signal.addEventListener('abort', resolve), controller.abort()));
    });
    const dataflow = await start(through('Slow'), [source.component, slow]);
    await expect(dataflow.trigger({ signal: controller.signal })).rejects.toThrow(AbortedError);
    expect(dataflow.status().processors.map(({ queued }) => queued)).toEqual([0, 0]);
    expect(source.waiting).toEqual(['a', 'b']);
  });

  test('a step that makes no progress times out', async () => {
    const source = broker(['a']);
    const stuck = processor(
      'Stuck',
      (context) => () => new Promise((resolve) => context.transaction.signal.addEventListener('abort', resolve)),
    );
    const dataflow = await start(through('Stuck'), [source.component, stuck], { timeout: 50 });
    await expect(dataflow.trigger()).rejects.toSatisfy(
      (error) => error instanceof TimeoutError && error.message.includes('"step"'),
    );
    expect(source.waiting).toEqual(['a']);
  });

  test('counters survive it', async () => {
    const counting = processor(
      'Counting',
      (context) => (flowFile, to) => (context.count('seen'), to.success(flowFile)),
    );
    const dataflow = await start(through('Counting'), [broker(['a']).component, counting]);
    await (await dataflow.trigger()).abort();
    expect(dataflow.status()).toMatchObject({ counters: { seen: 1 }, rolledBack: 1, committed: 0 });
  });
});

describe('input ports', () => {
  test('two inputs take two triggers, and a third is an empty success', async () => {
    const dataflow = await start(fromPort('Append'), [append]);
    dataflow.enqueue('a');
    dataflow.enqueue('b', { port: 'In' });
    for (const expected of [['a!'], ['b!'], []]) {
      const result = await dataflow.trigger();
      expect(texts(result.outputs('Out'))).toEqual(expected);
      await result.acknowledge();
    }
    expect(() => dataflow.enqueue('c', { port: 'Inn' })).toThrow('Did you mean "In"?');
  });

  test('F8: a failure keeps both the failed input and the unread', async () => {
    const dataflow = await start(fromPort('Picky'), [failsOn('a')]);
    dataflow.enqueue('a');
    dataflow.enqueue('b');
    await expect(dataflow.trigger()).rejects.toThrow('no a');
    expect(texts(dataflow.purge())).toEqual(['a', 'b']);
  });

  test('overlapping process() calls each get their own answer', async () => {
    const dataflow = await start(fromPort('Picky'), [failsOn('b')]);
    const answers = ['a', 'b', 'c'].map((text) => dataflow.process(text).then(texts, ({ code }) => code));
    expect(await Promise.all(answers)).toEqual([['a'], 'component-failed', ['c']]);
  });

  test('a second trigger needs the first to have ended', async () => {
    const dataflow = await start(fromPort('Append'), [append]);
    await dataflow.trigger();
    await expect(dataflow.trigger()).rejects.toThrow('still open');
  });
});

describe('content', () => {
  const MEGABYTE = Buffer.alloc(2 ** 20, 'x');
  const large = (megabytes) =>
    processor('Large', (context) => (flowFile, to) => {
      const writer = context.newContent();
      for (let written = 0; written < megabytes; written++) writer.writeBytes(MEGABYTE);
      to.success(flowFile.withContent(writer.finish()));
    });

  test('F15: large content spills with no directory set, and leaves nothing behind', async () => {
    const workDirectory = join(scratch(), 'work');
    const dataflow = await start(fromPort('Large'), [large(20)], { workDirectory });
    dataflow.enqueue('');
    const result = await dataflow.trigger();
    const [{ content }] = result.outputs();
    expect(readdirSync(join(workDirectory, 'content'))).toHaveLength(1);
    expect([content.size, content.slice(content.size - 2).text()]).toEqual([20 * 2 ** 20, 'xx']);
    await result.acknowledge();
    expect(existsSync(workDirectory)).toBe(false);
    expect(() => content.bytes()).toThrow('Read it before acknowledging');
  });

  test('the content directory is used, and cleared after each trigger', async () => {
    const contentDirectory = scratch();
    const dataflow = await start(fromPort('Large'), [large(1)], { contentDirectory });
    dataflow.enqueue('');
    const result = await dataflow.trigger();
    expect(readdirSync(contentDirectory)).toHaveLength(1);
    await result.abort();
    expect(readdirSync(contentDirectory)).toEqual([]);
  });

  test('output past the memory limit comes back whole and in order', async () => {
    const many = processor(
      'Many',
      () =>
        function* (flowFile, to) {
          for (let index = 0; index < 100_000; index++)
            yield to.success(flowFile.child(`é${index}`, ['index'], [index]));
        },
    );
    const outputs = await (await start(fromPort('Many'), [many])).process('');
    expect(outputs).toHaveLength(100_000);
    expect(
      outputs.every(
        ({ flowFile }, index) => flowFile.content.text() === `é${index}` && flowFile.attribute('index') === `${index}`,
      ),
    ).toBe(true);
  });
});
