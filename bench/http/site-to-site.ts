// NIFI_LIB=... pnpm script bench/http/site-to-site.ts
// Sets our Site-to-Site client against NiFi's own, through the stand-in server: NiFi sends, Headrace takes that and sends
// it back, and NiFi takes it again. Each side checks the other's bytes and checksums, with and without compression.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeGroup, type Processor, type RemoteGroup } from '@headrace/flow';
import { flowToJson } from '@headrace/flow/nifi-json';
import { loadFlow } from 'headrace';
import { siteToSite } from '../../test/servers/site-to-site.ts';
import { prepareNifi, startNifi } from '../nifi/nifi.ts';
import { startTarget } from './target.ts';

const [site, target] = [siteToSite(), await startTarget()];
const server = createServer(site.listener);
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/nifi`;

const processor = (type: string, properties: Processor['properties'], autoTerminated: string[] = []): Processor => ({
  id: type,
  name: type,
  type: `org.apache.nifi.processors.standard.${type}`,
  properties,
  autoTerminated,
});

/** `ends` are the identifiers of processors and of the remote ports `in` and `out`, in the order that data passes them. */
function definition(ends: readonly string[], processors: Processor[], compressed: boolean): object {
  const port = (name: string): RemoteGroup['inputPorts'] =>
    ends.includes(name) ? [{ id: name, name, targetId: `${name}-id`, compressed }] : [];
  const root = makeGroup({
    id: 'root',
    name: 'site',
    processors,
    remoteGroups: [
      {
        id: 'remote',
        name: 'remote',
        urls: [url],
        transport: 'HTTP',
        timeout: '30 sec',
        inputPorts: port('in'),
        outputPorts: port('out'),
      },
    ],
    connections: ends.slice(1).map((to, index) => ({
      id: `to-${to}`,
      from: ends[index]!,
      to,
      relationships: [ends[index] === 'out' ? '' : 'success'],
    })),
  });
  return flowToJson({ name: 'site', root, parameterContexts: [] });
}

const workDirectory = mkdtempSync(join(tmpdir(), 'site-to-site-'));
const nifi = startNifi(prepareNifi(process.env.NIFI_LIB!));
try {
  for (const compressed of [false, true]) {
    const text = randomBytes(100_000).toString('hex');
    const generate = processor('GenerateFlowFile', { 'Custom Text': text, 'Batch Size': '3', owner: 'Zoë' });
    await nifi.load(definition(['GenerateFlowFile', 'in'], [generate], compressed), {});
    await nifi.trigger();
    assert.ok(site.queue.length > 0, 'NiFi sent nothing');

    writeFileSync(join(workDirectory, 'flow.json'), JSON.stringify(definition(['out', 'in'], [], compressed)));
    const dataflow = await loadFlow(join(workDirectory, 'flow.json'), { workDirectory });
    for (let left = site.queue.length; left > 0; left--) await (await dataflow.trigger()).acknowledge();
    assert.equal(dataflow.status().read, 3);
    await dataflow.close();

    const sign = processor(
      'ReplaceText',
      { 'Replacement Strategy': 'Prepend', 'Evaluation Mode': 'Entire text', 'Replacement Value': '${owner}' },
      ['failure'],
    );
    const post = processor('InvokeHTTP', { 'HTTP Method': 'POST', 'HTTP URL': target.url }, [
      'Original',
      'Response',
      'Retry',
      'No Retry',
      'Failure',
    ]);
    await nifi.load(definition(['out', 'ReplaceText', 'InvokeHTTP'], [sign, post], compressed), {});
    await nifi.trigger(site.queue.length);
    assert.deepEqual(
      [site.queue.length, target.bodies.splice(0).map((body) => body === `Zoë${text}`)],
      [0, [true, true, true]],
    );
    console.log(`${compressed ? 'Compressed' : 'Plain'}: three FlowFiles came back unchanged.`);
  }
} finally {
  await nifi.close();
  target.stop();
  server.close().closeAllConnections();
  rmSync(workDirectory, { recursive: true });
}
