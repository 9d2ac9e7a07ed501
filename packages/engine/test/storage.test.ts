import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { parkedBatches, parkingDirectory, storedState } from '@headrace/engine';
import { DataLossError } from 'headrace';
import { describe, expect, test } from 'vitest';
import { append, broker, drained, processor, scratch, start, texts } from './kit.ts';

const line = (step) => ({ processors: { step }, inputs: ['In'], outputs: ['Out'], links: ['In > step', 'step > Out'] });

describe('state', () => {
  const counter = (scope) =>
    processor('Counter', async (context) => {
      const state = await context.state(scope);
      return (flowFile, to) => {
        const count = String(Number(state.get('count') ?? 0) + 1);
        state.clear();
        state.set('count', count);
        to.success(flowFile.withContent(count));
      };
    });
  const open = (workDirectory, scope) => start(line('Counter'), [counter(scope)], { workDirectory });

  test('F3: it is kept only on acknowledge, outlives the process, and belongs to its scope', async () => {
    const folder = scratch();
    const first = await open(folder, 'a');
    await first.process('');
    first.enqueue('');
    await (await first.trigger()).abort();
    expect(await drained(first)).toEqual(['2']);
    await first.close();
    for (const [scope, expected] of [
      ['b', '1'],
      ['a', '3'],
    ]) {
      const again = await open(folder, scope);
      expect(texts(await again.process(''))).toEqual([expected]);
      await again.close();
    }
  });

  test('it is locked while in use, but not by a process that has died', async () => {
    const folder = scratch();
    const first = await open(folder);
    await expect(open(folder)).rejects.toThrow(`is locked by process ${process.pid}`);
    await first.close();
    const lock = readdirSync(join(folder, 'state')).find((name) => name.endsWith('.lock'));
    writeFileSync(join(folder, 'state', lock, `${spawnSync(process.execPath, ['-v']).pid}@0@${hostname()}@0`), '');
    expect(texts(await (await open(folder)).process(''))).toEqual(['1']);
  });

  test('format 1 opens, and a later format is refused', () => {
    const folder = scratch();
    mkdirSync(join(folder, 'state'));
    const store = (format) =>
      writeFileSync(
        join(folder, 'state', 'f.json'),
        `{"format":${format},"flow":"f","records":[{"component":"c","name":"n","scope":"s","values":{"k":"v"}}]}`,
      );
    store(1);
    expect(storedState(folder)[0].records[0].values).toEqual({ k: 'v' });
    store(2);
    expect(() => storedState(folder)).toThrow('needs a later Headrace');
  });
});

describe('parking', () => {
  const parkedIn = (folder) =>
    parkedBatches(parkingDirectory(folder)).flatMap((batch) =>
      Array.from(batch.read(), ({ component, reason, flowFile }) => [component, reason, flowFile.content.text()]),
    );

  test('F15: a disabled processor parks its input, and a replay delivers it once the processor is enabled', async () => {
    const workDirectory = scratch();
    const disabled = await start(line({ type: 'Unknown', disabled: true }), [], { workDirectory });
    await disabled.process('a\n', { attributes: { key: 'é' } });
    expect([disabled.status().parked, parkedIn(workDirectory)]).toEqual([
      1,
      [['step', 'The processor is disabled.', 'a\n']],
    ]);

    const mended = await start(line({ type: 'Append', properties: { Text: '${key}' } }), [append], { workDirectory });
    await expect(mended.replayParked()).rejects.toThrow('onOutput');
    const outputs = [];
    await mended.replayParked({ onOutput: (result) => void outputs.push(...texts(result)) });
    expect([outputs, parkedIn(workDirectory)]).toEqual([['a\né'], []]);
  });

  test('a dead-end funnel parks only what is committed', async () => {
    const workDirectory = scratch();
    const dataflow = await start(
      { processors: { source: 'Broker' }, funnels: ['f'], links: ['source > f'] },
      [broker(['a']).component],
      { workDirectory },
    );
    await (await dataflow.trigger()).abort();
    expect(parkedIn(workDirectory)).toEqual([]);
    await dataflow.run();
    expect(parkedIn(workDirectory)).toEqual([['f', 'Nothing is connected after it.', 'a']]);
  });

  test('an auto-terminated failure drops, unless NiFi would have passed the data on', async () => {
    const workDirectory = scratch();
    const strict = processor(
      'Strict',
      () => (flowFile, to) =>
        to.failure(
          flowFile,
          flowFile.content.text() === 'lossy' ? new DataLossError('too long') : new Error('malformed'),
        ),
      { relationships: ['success', 'failure'] },
    );
    const dataflow = await start(line({ type: 'Strict', autoTerminated: ['failure'] }), [strict], { workDirectory });
    await dataflow.process('lossy');
    await dataflow.process('broken');
    expect(parkedIn(workDirectory)).toEqual([['step', 'too long', 'lossy']]);
  });

  test('format 1 opens, and a cut file is reported', () => {
    const folder = scratch();
    mkdirSync(join(folder, 'parked'));
    const stored =
      '{"format":1,"flow":"f","parkedAt":"2027-01-01T00:00:00.000Z"}\n{"at":"p","component":"P","reason":"r","attributes":{"k":"v"},"size":3}\na\nb\n';
    writeFileSync(join(folder, 'parked', 'a.parked'), stored);
    expect(parkedIn(folder)).toEqual([['P', 'r', 'a\nb']]);
    writeFileSync(join(folder, 'parked', 'a.parked'), stored.slice(0, -2));
    expect(() => parkedIn(folder)).toThrow('it ends early');
  });
});
