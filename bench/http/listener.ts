// pnpm script bench/http/listener.ts [--clients N] [--seconds N] [--warm-up SECONDS] [--latency MILLISECONDS] [--handle]
// ListenHTTP to InvokeHTTP, beside real NiFi if NIFI_LIB is set. Each client posts again as soon as it has its answer.
// With --handle, HandleHttpRequest and HandleHttpResponse take the place of ListenHTTP.
// It fails if a request that was answered with 200 did not reach the target.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { Chain } from '@headrace/testing';
import { freePort } from '../../test/servers/free-port.ts';
import { prepareJob, type Job } from '../job.ts';
import { NIFI_ENDED, prepareNifi, startNifi } from '../nifi/nifi.ts';
import { startTarget } from './target.ts';

type Stop = () => Promise<unknown>;

const number = (value: number): { type: 'string'; default: string } => ({ type: 'string', default: String(value) });
const { values } = parseArgs({
  options: {
    clients: number(64),
    seconds: number(10),
    'warm-up': number(20),
    latency: number(0),
    handle: { type: 'boolean' },
  },
});
const cli = fileURLToPath(new URL('../../apps/runner/dist/cli.js', import.meta.url));
const PADDING = 'x'.repeat(200);
const PATIENCE = 8000;
let sent = 0;

function runHeadrace({ folder }: Job): Stop {
  const child = spawn(process.execPath, [cli, 'run', 'flow.json', '--continuous'], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  return () => (child.kill(), exited);
}

async function runNifi({ definition }: Job): Promise<Stop> {
  const nifi = startNifi(prepareNifi(process.env.NIFI_LIB!));
  await nifi.load(definition, {});
  let isStopping = false;
  const failures = new Set<string>();
  void (async () => {
    while (!isStopping && !failures.has(NIFI_ENDED))
      await nifi.trigger(100).catch((error: Error) => isStopping || failures.add(error.message));
  })();
  return () => {
    isStopping = true;
    for (const failure of failures) console.error(failure);
    return nifi.kill();
  };
}

/** Bare sockets, so that the clients take as little of the machine as they can. One that gets no answer starts afresh. */
async function load(port: number, seconds: number): Promise<{ accepted: string[]; unanswered: number }> {
  const outcome = { accepted: [] as string[], unanswered: 0 };
  const sockets = new Set<Socket>();
  const client = (): void => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
    let body = '';
    const post = (): void => {
      body = `{"id":${sent++},"text":"${PADDING}"}`;
      socket.write(
        `POST /contentListener HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
      );
    };
    sockets.add(socket.on('connect', post).on('error', () => outcome.unanswered++));
    socket.on('data', (text: string) => {
      if (text.startsWith('HTTP/1.1 200')) outcome.accepted.push(body);
      if (text.startsWith('HTTP/1.1 ')) post();
    });
    socket.setTimeout(PATIENCE, () => {
      outcome.unanswered++;
      socket.destroy();
      client();
    });
  };
  for (let count = 0; count < Number(values.clients); count++) client();
  await setTimeout(seconds * 1000);
  for (const socket of sockets) socket.destroy();
  return outcome;
}

function chainFor(port: number, url: string): Pick<Chain, 'steps' | 'services'> {
  const [listen, map] = [{ 'Listening Port': String(port) }, { 'HTTP Context Map': 'map' }];
  const source = { options: { yieldDuration: '0 sec' }, next: 'success' };
  const post = { type: 'InvokeHTTP', properties: { 'HTTP Method': 'POST', 'HTTP URL': url } };
  if (!values.handle) {
    return {
      steps: [
        { ...source, type: 'ListenHTTP', properties: listen },
        { ...post, drop: ['Original', 'Response'] },
      ],
    };
  }
  return {
    services: { map: { type: 'StandardHttpContextMap' } },
    steps: [
      { ...source, type: 'HandleHttpRequest', properties: { ...listen, ...map, 'Container Queue Size': '1000' } },
      { ...post, drop: ['Original'], next: 'Response' },
      { type: 'HandleHttpResponse', properties: { ...map, 'HTTP Status Code': '200' }, drop: ['success', 'failure'] },
    ],
  };
}

async function measure(name: string, run: (job: Job) => Stop | Promise<Stop>): Promise<number> {
  const [target, port] = [await startTarget(Number(values.latency)), await freePort()];
  const job = await prepareJob('listener', { target: 2, count: 0, ...chainFor(port, target.url) }, 0, 1);
  const stop = await run(job);
  try {
    const isUp = (): Promise<unknown> =>
      fetch(`http://127.0.0.1:${port}/contentListener/healthcheck`, { signal: AbortSignal.timeout(PATIENCE) }).catch(
        () => false,
      );
    for (let tries = 0; tries < 600 && !(await isUp()); tries++) await setTimeout(100);
    await load(port, Number(values['warm-up']));
    const start = performance.now();
    const { accepted, unanswered } = await load(port, Number(values.seconds));
    const rate = accepted.length / ((performance.now() - start) / 1000);
    const arrived = new Set(target.bodies);
    const missing = accepted.filter((body) => !arrived.has(body)).length;
    if (missing > 0) process.exitCode = 1;
    console.log(
      `${name.padEnd(9)} ${rate.toFixed(0)} requests a second, ${missing} of ${accepted.length} not delivered, ${unanswered} unanswered`,
    );
    return rate;
  } finally {
    await stop();
    await job.close();
    target.stop();
  }
}

const headrace = await measure('Headrace', runHeadrace);
if (process.env.NIFI_LIB) {
  const nifi = await measure('NiFi', runNifi);
  console.log(
    nifi >= 1 ? `${(headrace / nifi).toFixed(1)}x (target 2x)` : 'NiFi stopped answering, so there is no ratio.',
  );
}
