// pnpm script bench/http/listener.ts [--clients N] [--seconds N] [--warm-up SECONDS] [--latency MILLISECONDS]
// ListenHTTP to InvokeHTTP, beside real NiFi if NIFI_LIB is set. Each client posts again as soon as it has its answer.
// It fails if a request that was answered with 200 did not reach the target.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { ChainStep } from '@headrace/testing';
import { freePort } from '../../test/servers/free-port.ts';
import { prepareJob, type Job } from '../job.ts';
import { prepareNifi, startNifi } from '../nifi/nifi.ts';
import { startTarget } from './target.ts';

type Stop = () => Promise<unknown>;

const number = (value: number): { type: 'string'; default: string } => ({ type: 'string', default: String(value) });
const { values } = parseArgs({
  options: { clients: number(64), seconds: number(10), 'warm-up': number(20), latency: number(0) },
});
const cli = fileURLToPath(new URL('../../apps/runner/dist/cli.js', import.meta.url));
const PADDING = 'x'.repeat(200);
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
  const stopping = new AbortController();
  const running = (async () => {
    while (!stopping.signal.aborted) await nifi.trigger(100);
  })();
  return () => (stopping.abort(), running.finally(() => nifi.close()));
}

/** Bare sockets, so that the clients take as little of the machine as they can. Returns the bodies that got 200. */
async function load(port: number, seconds: number): Promise<string[]> {
  const accepted: string[] = [];
  const deadline = Date.now() + seconds * 1000;
  const client = (): Promise<unknown> => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
    let body = '';
    const post = (): void => {
      body = `{"id":${sent++},"text":"${PADDING}"}`;
      socket.write(
        `POST /contentListener HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
      );
    };
    socket.on('connect', post).on('data', (text: string) => {
      if (!text.startsWith('HTTP/1.1 ')) return;
      if (text.startsWith('HTTP/1.1 200')) accepted.push(body);
      if (Date.now() < deadline) post();
      else socket.destroy();
    });
    return once(
      socket.setTimeout(30_000, () => socket.destroy(new Error('No answer came.'))),
      'close',
    );
  };
  await Promise.all(Array.from({ length: Number(values.clients) }, client));
  return accepted;
}

async function measure(name: string, run: (job: Job) => Stop | Promise<Stop>): Promise<number> {
  const [target, port] = [await startTarget(Number(values.latency)), await freePort()];
  const steps: ChainStep[] = [
    {
      type: 'ListenHTTP',
      properties: { 'Listening Port': String(port) },
      options: { yieldDuration: '0 sec' },
      next: 'success',
    },
    {
      type: 'InvokeHTTP',
      properties: { 'HTTP Method': 'POST', 'HTTP URL': target.url },
      drop: ['Original', 'Response'],
    },
  ];
  const job = await prepareJob('listener', { target: 2, count: 0, steps }, 0, 1);
  const stop = await run(job);
  try {
    const isUp = (): Promise<unknown> =>
      fetch(`http://127.0.0.1:${port}/contentListener/healthcheck`).catch(() => false);
    for (let tries = 0; tries < 600 && !(await isUp()); tries++) await setTimeout(100);
    await load(port, Number(values['warm-up']));
    const start = performance.now();
    const accepted = await load(port, Number(values.seconds));
    const rate = accepted.length / ((performance.now() - start) / 1000);
    const arrived = new Set(target.bodies);
    const missing = accepted.filter((body) => !arrived.has(body)).length;
    if (missing > 0) process.exitCode = 1;
    console.log(
      `${name.padEnd(9)} ${rate.toFixed(0)} requests a second, ${missing} of ${accepted.length} not delivered`,
    );
    return rate;
  } finally {
    await stop();
    await job.close();
    target.stop();
  }
}

const headrace = await measure('Headrace', runHeadrace);
if (process.env.NIFI_LIB) console.log(`${(headrace / (await measure('NiFi', runNifi))).toFixed(1)}x (target 2x)`);
