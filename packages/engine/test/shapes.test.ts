// The component API, tried with the awkward shapes that it has to serve.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { FlowFile } from 'headrace';
import { expect, onTestFinished, test } from 'vitest';
import { broker, drained, processor, start, texts } from './kit.ts';

test('a step like Wait holds FlowFiles, pulls more input, and sees a signal of its own transaction', async () => {
  const signals = (context) => context.transaction.local(signals, () => new Set());
  const notify = processor(
    'Notify',
    (context) => (flowFile) => void signals(context).add(flowFile.content.text().slice(1)),
  );
  const wait = processor(
    'Wait',
    (context) => {
      let held = [];
      return {
        transform: (flowFile) => void held.push({ flowFile, expiresAt: Date.now() + 300 }),
        holding: () => (held.length > 0 ? { needs: 'signal', wakeAt: held[0].expiresAt } : undefined),
        flush(to) {
          held = held.filter(({ flowFile, expiresAt }) => {
            if (signals(context).has(flowFile.content.text())) return to.success(flowFile);
            return expiresAt > Date.now() || to.expired(flowFile.withContent(`expired ${flowFile.content.text()}`));
          });
        },
        reset: () => (held = []),
      };
    },
    { relationships: ['success', 'expired'] },
  );
  const route = { type: 'RouteOnContent', properties: { signal: '!.*' } };
  const description = {
    processors: { source: 'Broker', route, wait: 'Wait', notify: { type: 'Notify', autoTerminated: ['success'] } },
    outputs: ['Out'],
    links: ['source > route', 'route.signal > notify', 'route.unmatched > wait', 'wait > Out', 'wait.expired > Out'],
  };
  const dataflow = await start(description, [broker(['a', 'b', '!b']).component, wait, notify]);
  expect(texts(await dataflow.trigger())).toEqual(['b', 'expired a']);
});

test('a step like InvokeHTTP is a source when nothing feeds it, and streams a response when something does', async () => {
  const server = createServer(
    (request, response) => request.pipe(response, { end: false }) && request.on('end', () => response.end('/seen')),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const call = processor(
    'Call',
    (context) => {
      const transform = async (flowFile, to) => {
        const request = { method: 'POST', body: flowFile.content.bytes(), signal: context.transaction.signal };
        const response = await fetch(`http://127.0.0.1:${server.address().port}`, request);
        to.success(flowFile.child(await context.newContent().finishWith(response.body)));
      };
      return { transform, poll: (to) => transform(FlowFile.create('first'), to) };
    },
    { input: 'allowed', effect: 'calls' },
  );
  const description = { processors: { a: 'Call', b: 'Call' }, outputs: ['Out'], links: ['a > b', 'b > Out'] };
  expect(await drained(await start(description, [call]))).toEqual(['first/seen/seen']);
});

test("a script's session is an adapter that buffers, so that the script can change its mind", async () => {
  function script(session) {
    const flowFile = session.get();
    session.transfer(flowFile.withContent('half done'), 'success');
    if (flowFile.content.text() === 'bad') throw new Error('line 3');
    session.transfer(flowFile, 'success');
  }
  const scripted = processor(
    'Script',
    () => ({
      batch(flowFiles, to) {
        for (const flowFile of flowFiles) {
          const transfers = [];
          try {
            script({ get: () => flowFile, transfer: (...transfer) => transfers.push(transfer) });
            for (const [result, relationship] of transfers) to[relationship](result);
          } catch (error) {
            to.failure(flowFile, error);
          }
        }
      },
    }),
    { relationships: ['success', 'failure'] },
  );
  const description = {
    processors: { source: 'Broker', script: 'Script' },
    outputs: ['Out', 'Failed'],
    links: ['source > script', 'script > Out', 'script.failure > Failed'],
  };
  const result = await (
    await start(description, [broker(['bad', 'good'], { batchSize: 2 }).component, scripted])
  ).trigger();
  expect([texts(result.outputs('Out')), result.outputs('Failed')[0].attribute('headrace.failure')]).toEqual([
    ['half done', 'good'],
    'line 3',
  ]);
});
