import { FlowFile, TimeoutError } from 'headrace';
import { describe, expect, test } from 'vitest';
import { append, broker, drained, group, merge, pause, processor, splitLines, start, texts } from './kit.ts';

const ports = { inputs: ['In'], outputs: ['Out'] };
const twoWays = { relationships: ['success', 'failure'] };

test.each([1, 500])('one trigger of a source can make %i FlowFiles', async (count) => {
  const generate = { type: 'GenerateFlowFile', properties: { 'Batch Size': String(count) } };
  const dataflow = await start({ processors: { generate }, outputs: ['Out'], links: ['generate > Out'] });
  expect((await dataflow.trigger()).outputs()).toHaveLength(count);
});

test('the copies of a fan-out are independent', async () => {
  const processors = {
    a: { type: 'Append', properties: { Text: 'a' } },
    b: { type: 'Append', properties: { Text: 'b' } },
  };
  const links = ['In > f', 'f > a', 'f > b', 'a > Out', 'b > Out'];
  const outputs = await (await start({ ...ports, processors, funnels: ['f'], links }, [append])).process('x');
  expect(texts(outputs).sort()).toEqual(['xa', 'xb']);
  expect(outputs[0].flowFile.uuid).not.toBe(outputs[1].flowFile.uuid);
});

test('the children of a split keep their bytes, and merge again in the same trigger', async () => {
  const processors = { split: splitLines, append: 'Append', merge: merge({ 'Merge Strategy': 'Defragment' }) };
  const links = ['In > split', 'split.splits > append', 'append > merge', 'merge.merged > Out'];
  const lines = Array.from({ length: 3000 }, (_, index) => `é${index}`);
  const outputs = await (await start({ ...ports, processors, links }, [append])).process(lines.join('\n'));
  expect(texts(outputs)).toEqual([lines.map((line) => `${line}!`).join('+')]);
});

test('a flow of 3,000 processors runs', async () => {
  const names = Array.from({ length: 3000 }, (_, index) => `p${index}`);
  const links = ['In', ...names].map((from, index) => `${from} > ${names[index] ?? 'Out'}`);
  const processors = Object.fromEntries(names.map((name) => [name, 'Append']));
  expect(texts(await (await start({ ...ports, processors, links }, [append])).process(''))).toEqual(['!'.repeat(3000)]);
});

describe('loops', () => {
  test('10,000 laps do not grow the stack', async () => {
    const processors = {
      count: { type: 'UpdateAttribute', properties: { laps: '${laps:replaceNull(0):plus(1)}' } },
      check: { type: 'RouteOnAttribute', properties: { done: '${laps:ge(10000)}' } },
    };
    const links = ['In > count', 'count > check', 'check.unmatched > count', 'check.done > Out'];
    const [{ flowFile }] = await (await start({ ...ports, processors, links })).process('');
    expect(flowFile.attribute('laps')).toBe('10000');
  });

  test('a failure that loops for ever backs off, then times out', async () => {
    let attempts = 0;
    const failing = processor(
      'Failing',
      () => (flowFile, to) => (attempts++, to.failure(flowFile, new Error('down'))),
      twoWays,
    );
    const links = ['In > step', 'step.failure > step', 'step > Out'];
    const dataflow = await start({ ...ports, processors: { step: 'Failing' }, links }, [failing], { timeout: 200 });
    await expect(dataflow.process('')).rejects.toThrow(TimeoutError);
    expect(attempts).toBeLessThan(20);
  });
});

describe('retries and penalties', () => {
  const flaky = (failures, calls, shape) =>
    processor(
      'Flaky',
      () => {
        const transform = (flowFile, to) => {
          calls.push([flowFile.content.text(), Date.now()]);
          if (calls.length > failures) return to.success(flowFile);
          if (shape === 'transform') to.success(flowFile.child('child'));
          to.failure(flowFile.withContent('changed'));
        };
        return shape === 'transform'
          ? transform
          : { batch: (flowFiles, to) => flowFiles.forEach((each) => transform(each, to)) };
      },
      twoWays,
    );
  const retrying = (backoff) => ({
    ...ports,
    processors: {
      step: {
        type: 'Flaky',
        penaltyDuration: '10 ms',
        yieldDuration: '10 ms',
        retry: { relationships: ['failure'], count: 2, backoff },
      },
    },
    links: ['In > step', 'step > Out', 'step.failure > Out'],
  });

  test.each([
    ['transform', 'penalize'],
    ['transform', 'yield'],
    ['batch', 'penalize'],
    ['batch', 'yield'],
  ])('a %s is given the original again, after a growing wait (%s)', async (shape, backoff) => {
    const calls = [];
    const outputs = await (await start(retrying(backoff), [flaky(2, calls, shape)])).process('x');
    expect([texts(outputs), calls.map(([text]) => text)]).toEqual([['x'], ['x', 'x', 'x']]);
    expect(calls[2][1] - calls[0][1]).toBeGreaterThanOrEqual(30);
  });

  test('two retries make three runs, and the last one counts', async () => {
    const calls = [];
    const outputs = await (await start(retrying('penalize'), [flaky(9, calls, 'transform')])).process('x');
    expect([texts(outputs), calls.length]).toEqual([['child', 'changed'], 3]);
  });

  const penalizing = processor('Penalizing', () => (flowFile, to) => to.success.penalized(flowFile));
  const penalized = (link) => ({
    processors: { source: 'Broker', step: { type: 'Penalizing', penaltyDuration: '60 ms' }, next: 'Append' },
    outputs: ['Out'],
    links: ['source > step', link, 'next > Out'],
  });

  test('F5: a penalty is waited out without pulling more input', async () => {
    const source = broker(['a', 'b']);
    const dataflow = await start(penalized('step > next'), [source.component, penalizing, append]);
    const startedAt = Date.now();
    expect(texts(await dataflow.trigger())).toEqual(['a!']);
    expect(Date.now() - startedAt).toBeGreaterThanOrEqual(60);
    expect(source.waiting).toEqual(['b']);
  });

  test('F6: a FlowFile that expires in its queue is dropped', async () => {
    const dataflow = await start(penalized({ text: 'step > next', expiration: '20 ms' }), [
      broker(['a']).component,
      penalizing,
      append,
    ]);
    expect(await drained(dataflow)).toEqual([]);
    expect(dataflow.status().processors.reduce((sum, { dropped }) => sum + dropped, 0)).toBe(1);
  });

  test('a source that has yielded rests', async () => {
    const resting = processor(
      'Resting',
      (context) => ({ poll: (to) => (to.success(FlowFile.create('x')), context.rest(300)) }),
      { input: 'forbidden' },
    );
    const dataflow = await start({ processors: { source: 'Resting' }, outputs: ['Out'], links: ['source > Out'] }, [
      resting,
    ]);
    const read = async () => dataflow.trigger().then(async (result) => (await result.acknowledge(), result.read));
    expect([await read(), await read(), await pause(320).then(read)]).toEqual([1, 0, 1]);
  });
});

describe('merges', () => {
  const merging = (properties) => ({
    processors: { source: 'Broker', merge: merge(properties) },
    outputs: ['Out'],
    links: ['source > merge', 'merge.merged > Out'],
  });
  const letters = ['a', 'b', 'c', 'd', 'e'];

  test('one trigger pulls more input until the bin has its minimum', async () => {
    const dataflow = await start(merging({ 'Minimum Number of Entries': '3' }), [broker(letters).component]);
    expect(texts(await dataflow.trigger())).toEqual(['a+b+c']);
  });

  test('a drain fills each bin, whatever the size of the source batches', async () => {
    const dataflow = await start(merging({ 'Maximum Number of Entries': '4' }), [broker(letters).component]);
    expect(await drained(dataflow)).toEqual(['a+b+c+d', 'e']);
  });

  test('F5: a starved bin closes when its sources are dry', async () => {
    const dataflow = await start(merging({ 'Minimum Number of Entries': '100' }), [broker(letters).component]);
    expect(texts(await dataflow.trigger())).toEqual(['a+b+c+d+e']);
  });

  test.each([{ flowFiles: 2 }, { bytes: 2 }])('the threshold %o stops the pulling', async (thresholds) => {
    const dataflow = await start(merging({ 'Minimum Number of Entries': '100' }), [broker(letters).component], {
      thresholds,
    });
    expect(await drained(dataflow)).toEqual(['a+b', 'c+d', 'e']);
  });

  test('the time threshold stops a source that never runs dry', async () => {
    const description = merging({
      'Minimum Number of Entries': '1000000000',
      'Maximum Number of Entries': '1000000000',
    });
    description.processors.source = 'GenerateFlowFile';
    const dataflow = await start(description, [], { thresholds: { milliseconds: 30 } });
    expect((await dataflow.trigger()).outputs()).toHaveLength(1);
  });

  test('a merge after a merge waits for it', async () => {
    const processors = {
      source: 'Broker',
      first: merge({ 'Minimum Number of Entries': '2', 'Maximum Number of Entries': '2' }),
      second: merge({ Demarcator: '|' }),
    };
    const links = ['source > first', 'first.merged > second', 'second.merged > Out'];
    expect(await drained(await start({ processors, outputs: ['Out'], links }, [broker(letters).component]))).toEqual([
      'a+b|c+d|e',
    ]);
  });
});

describe('group policies', () => {
  const around = (inner, messages) =>
    start(
      {
        processors: { source: 'Broker' },
        groups: [group({ id: 'inner', inputs: ['Enter'], ...inner })],
        outputs: ['Out'],
        links: ['source > Enter', ...inner.outputs.map((port) => `${port} > Out`)],
      },
      [broker(messages, { batchSize: 10 }).component],
    );

  test('with one FlowFile at a time, a merge inside sees each alone', async () => {
    const processors = { split: splitLines, merge: merge({ 'Minimum Number of Entries': '100' }) };
    const links = ['Enter > split', 'split.splits > merge', 'merge.merged > Leave'];
    const dataflow = await around({ concurrency: 'SINGLE_FLOWFILE_PER_NODE', processors, outputs: ['Leave'], links }, [
      'a\nb',
      'c\nd',
    ]);
    expect(await drained(dataflow)).toEqual(['a+b', 'c+d']);
  });

  test('batch output leaves whole, with the counts of its batch', async () => {
    const processors = { split: { ...splitLines, autoTerminated: ['failure'] } };
    const links = ['Enter > split', 'split.splits > Parts', 'split.original > Whole'];
    const inner = {
      concurrency: 'SINGLE_FLOWFILE_PER_NODE',
      batchOutput: true,
      processors,
      outputs: ['Parts', 'Whole'],
      links,
    };
    const outputs = (await (await around(inner, ['a\nb', 'c\nd\ne'])).trigger()).outputs();
    const counts = outputs.map(
      (flowFile) => `${flowFile.attribute('batch.output.Parts')}/${flowFile.attribute('batch.output.Whole')}`,
    );
    expect(counts).toEqual(['2/1', '2/1', '2/1', '3/1', '3/1', '3/1', '3/1']);
  });
});
