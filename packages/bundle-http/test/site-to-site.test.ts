import { randomBytes } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TlsContext } from '@headrace/sdk';
import { capture, runChain, type Captured } from '@headrace/testing';
import { loadFlow, type LoadOptions } from 'headrace';
import { describe, expect, it, onTestFinished } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { siteToSite } from '../../../test/servers/site-to-site.ts';
import { remoteFlow } from './remote-flow.ts';
import { listen, serve } from './servers.ts';

async function load(direction: 'send' | 'receive', url: string, port: object = {}, options: LoadOptions = {}) {
  const workDirectory = mkdtempSync(join(tmpdir(), 'site-to-site-'));
  writeFileSync(join(workDirectory, 'flow.json'), JSON.stringify(remoteFlow(direction, url, port)));
  const dataflow = await loadFlow(join(workDirectory, 'flow.json'), { workDirectory, log: { write() {} }, ...options });
  onTestFinished(() => dataflow.close());
  return dataflow;
}

async function receive(url: string, port?: object) {
  const received: Captured[] = [];
  const dataflow = await load('receive', url, port);
  await dataflow.run({
    onOutput: (outputs) => void received.push(...Array.from(outputs, ({ flowFile }) => capture(flowFile))),
  });
  return received;
}

async function startSite() {
  const site = siteToSite();
  return { site, url: `http://127.0.0.1:${await listen(createServer(site.listener))}` };
}

describe('remote process groups', () => {
  it.each([false, true])('send and receive, with compression %s', async (useCompression) => {
    const { site, url } = await startSite();
    const large = randomBytes(1_000_000);
    const sender = await load('send', url, { useCompression });
    await sender.process(large, { attributes: { filename: 'Zoë.bin' } });
    await sender.process('');
    const [first, second, ...others] = await receive(url, { useCompression });
    expect([first!.bytes.equals(large), second!.content, others, site.queue]).toEqual([true, '', [], []]);
    expect(first!.attributes).toMatchObject({ filename: 'Zoë.bin', 's2s.host': '127.0.0.1', 's2s.port.id': 'out-id' });
  });

  it("use the engine's key and trust stores", async () => {
    const certificates = makeCertificates();
    onTestFinished(() => certificates.remove());
    const site = siteToSite();
    const url = `https://127.0.0.1:${await listen(createTlsServer({ ...certificates.options(certificates.server), requestCert: true }, site.listener))}`;
    await expect((await load('send', url)).process('data')).rejects.toThrow(/certificate/);
    await (
      await load(
        'send',
        url,
        {},
        { facilities: [[TlsContext, { options: certificates.options(certificates.client) }]] },
      )
    ).process('data');
    expect(site.queue).toHaveLength(1);
  });

  it('leave the data with the remote when the transaction rolls back', async () => {
    const { site, url } = await startSite();
    await (await load('send', url)).process('kept');
    const failing = (await load('receive', url)).run({
      onOutput: () => Promise.reject(new Error('The disk is full.')),
    });
    await expect(failing).rejects.toThrow(/disk is full/);
    expect(site.queue).toHaveLength(1);
    expect(await receive(url)).toMatchObject([{ content: 'kept' }]);
  });

  it.each([
    [{ isFull: true }, {}, /destination is full/],
    [{ damagesData: true }, {}, /damaged on its way/],
    [{ httpDisabled: true }, {}, /nifi.remote.input.http.enabled/],
    [{}, { name: 'inn' }, /no input port "inn"/],
  ])('roll back on %o %o', async (faults, port, message) => {
    const { site, url } = await startSite();
    Object.assign(site.faults, faults);
    await expect((await load('send', url, port)).process('data')).rejects.toThrow(message);
    expect(site.queue).toEqual([]);
  });

  it('spread batches over the nodes that work', async () => {
    const [{ site, url }, other, broken] = [
      await startSite(),
      await startSite(),
      await serve((_, response) => response.writeHead(500).end()),
    ];
    site.otherNodes.push(broken.port, Number(new URL(other.url).port));
    await runChain({
      steps: [
        { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' },
        { type: 'RemoteInputPort', properties: { URLs: url, 'Port Name': 'in', 'Batch Count': '2' } },
      ],
      inputs: ['1\n2\n3\n4\n5\n6\n7'],
    });
    expect([site.queue.length, other.site.queue.length]).toEqual([2, 2]);
    expect(
      (await receive(url))
        .map(({ content }) => content)
        .sort()
        .join(''),
    ).toBe('1234567');
  });
});
