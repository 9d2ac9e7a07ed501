// pnpm script bench/registry.ts [--seconds N]
// How fast the registry serves versions with few and with many flows stored, beside a bare node:http server.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { flowToJson } from '@headrace/flow/nifi-json';
import { addressOf, RegistryClient } from '@headrace/registry-client';
import { openFlow } from 'headrace';
import { freePort } from '../test/servers/free-port.ts';
import { startServer } from '../test/servers/server-process.ts';

const CONNECTIONS = 16;
const BARE_SERVER = `
  const body = require('node:fs').readFileSync(process.argv[1]);
  const headers = { 'content-type': 'application/json', 'content-length': body.length };
  require('node:http').createServer((_, response) => response.writeHead(200, headers).end(body)).listen(process.argv[2], '127.0.0.1');`;

const { seconds } = parseArgs({ options: { seconds: { type: 'string', default: '3' } } }).values;
const pathTo = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const definition = flowToJson(await openFlow(pathTo('../examples/orders/flow.json')));
const folder = mkdtempSync(join(tmpdir(), 'bench-'));

/** Answers a second, until `nextPath` has none. It uses raw sockets, since an HTTP client would be the slower side. */
async function rate(port: number, nextPath: () => string | undefined): Promise<number> {
  let answers = 0;
  const start = performance.now();
  const drive = async (): Promise<void> => {
    const socket = connect(port, '127.0.0.1');
    let missing = 0;
    const ask = (): void => {
      const path = nextPath();
      if (path === undefined) socket.end();
      else socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    };
    socket.on('data', (chunk: Buffer) => {
      if (missing === 0) {
        const head = chunk.toString('latin1', 0, chunk.indexOf('\r\n\r\n') + 4);
        if (!head.startsWith('HTTP/1.1 200')) throw new Error(head);
        missing = head.length + Number(/content-length: (\d+)/i.exec(head)![1]);
      }
      if ((missing -= chunk.length) > 0) return;
      answers++;
      ask();
    });
    ask();
    await once(socket, 'close');
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, drive));
  return answers / ((performance.now() - start) / 1000);
}

function randomFetches(port: number, paths: readonly string[]): Promise<number> {
  const end = performance.now() + Number(seconds) * 1000;
  return rate(port, () => (performance.now() < end ? paths[Math.floor(Math.random() * paths.length)] : undefined));
}

const report = (name: string, perSecond: number): void =>
  console.log(`${name.padEnd(48)} ${perSecond.toFixed(0)} a second`);

const [port, barePort] = [await freePort(), await freePort()];
const cli = pathTo('../apps/registry-server/dist/cli.js');
const servers = [await startServer(port, process.execPath, [cli, `--port=${port}`, `--data=${folder}`])];
try {
  const client = new RegistryClient(`http://127.0.0.1:${port}`, {});
  const bucket = await client.createBucket({ name: 'bench' });
  const paths: string[] = [];
  for (const stored of [100, 10_000]) {
    while (paths.length < stored) {
      const flow = await client.createFlow(bucket.identifier, { name: `flow ${paths.length}` });
      await client.commit(addressOf(flow), definition);
      paths.push(`/nifi-registry-api/buckets/${bucket.identifier}/flows/${flow.identifier}/versions/1`);
    }
    const hundred = paths.filter((_, index) => index % (stored / 100) === 0);
    await randomFetches(port, hundred);
    report(`${stored} stored, fetching 100 of them`, await randomFetches(port, hundred));
  }
  const unseen = [...paths];
  report('10000 stored, fetching each for the first time', await rate(port, () => unseen.pop()));
  report('10000 stored, fetching any of them', await randomFetches(port, paths));

  const body = Buffer.from(await (await fetch(`http://127.0.0.1:${port}${paths[0]}`)).arrayBuffer());
  writeFileSync(join(folder, 'body'), body);
  servers.push(await startServer(barePort, process.execPath, ['-e', BARE_SERVER, join(folder, 'body'), `${barePort}`]));
  await randomFetches(barePort, paths);
  report(`bare node:http, the same ${body.length} bytes`, await randomFetches(barePort, paths));
} finally {
  for (const server of servers) await server.stop();
  rmSync(folder, { recursive: true });
}
