import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Chain, ChainStep } from '@headrace/testing';
import { onTestFinished } from 'vitest';
import type { Answer, Ask, Moment } from './probes.ts';
import { runFlow, type FlowSetup } from './run-flow.ts';

const PATIENCE = 90_000;
const NO_WAITING = { penaltyDuration: '50 ms', yieldDuration: '50 ms' };

export type Reaction = (messages: readonly string[]) => Answer | void | Promise<Answer | void>;
export type Reactions = Partial<Record<Moment, Reaction>>;

export interface Run {
  /** Finishes the current transaction, and waits for the end. */
  stop(): Promise<void>;
}

export interface ProcessRun {
  /** For SIGTERM, returns once the process has taken note of it. */
  signal(name: 'SIGTERM' | 'SIGKILL'): Promise<void>;
  readonly exitStatus: Promise<number | null>;
}

const asking =
  (reactions: Reactions): Ask =>
  async (moment, messages) =>
    (await reactions[moment]?.(messages)) ?? {};

/** One flow and its working directory, which one test runs several times. */
export class Trial {
  private readonly setup: FlowSetup;
  private readonly log: string[] = [];
  private crash: unknown;

  /** Each step feeds the next through `success`, and `failure` and `retry` fail the transaction. */
  constructor(steps: readonly ChainStep[], services: Chain['services']) {
    const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-delivery-'));
    onTestFinished(() => rmSync(workDirectory, { recursive: true, force: true }));
    const connected = steps.map((step) => ({ next: 'success', ...step, options: { ...NO_WAITING, ...step.options } }));
    const failOn = ['failure', 'retry'];
    this.setup = {
      workDirectory,
      chain: { source: true, services, failOn, steps: [...connected, { type: 'delivery.Probe' }] },
    };
  }

  start(reactions: Reactions): Run {
    const [stop, abort] = [new AbortController(), new AbortController()];
    const signals = { stop: stop.signal, signal: abort.signal };
    const running = runFlow(this.setup, asking(reactions), signals, (line) => this.log.push(line));
    const ended = running.catch((error: unknown) => void (this.crash = error));
    onTestFinished(() => (abort.abort(), ended));
    return { stop: () => (stop.abort(), running) };
  }

  spawn(reactions: Reactions): ProcessRun {
    const child = fork(join(import.meta.dirname, 'flow-process.ts'), [JSON.stringify(this.setup)], {
      execArgv: ['--import=tsx', '--conditions=@headrace/source'],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const exitStatus = once(child, 'close').then(([status]) => status as number | null);
    onTestFinished(async () => void (child.kill('SIGKILL'), await exitStatus));
    void exitStatus.then((status) => status && (this.crash = new Error(`The process exited with ${status}.`)));
    createInterface(child.stderr!).on('line', (line) => this.log.push(line));
    child.on('message', ({ moment, messages }: { moment: Moment; messages: string[] }) => {
      void asking(reactions)(moment, messages).then(
        (answer) => child.send(answer, () => {}),
        (error: unknown) => (this.crash = error),
      );
    });
    const signal = async (name: 'SIGTERM' | 'SIGKILL'): Promise<void> => {
      child.kill(name);
      if (name === 'SIGKILL') await exitStatus;
      else await this.until('SIGTERM is noted', () => this.log.some((line) => line.startsWith('Stopping')));
    };
    return { signal, exitStatus };
  }

  async until(what: string, isSo: () => boolean): Promise<void> {
    for (const deadline = Date.now() + PATIENCE; !isSo(); await sleep(10)) {
      if (this.crash === undefined && Date.now() < deadline) continue;
      const log = this.log.slice(-20).join('\n');
      throw new Error(`Gave up waiting until ${what}. The flow's log ends:\n${log}`, { cause: this.crash });
    }
  }
}

/** Reacts the first time only. */
export function firstTime(reaction: Reaction): Reaction {
  let isUsed = false;
  return (messages) => {
    if (isUsed) return;
    isUsed = true;
    return reaction(messages);
  };
}

export const distinct = (messages: readonly string[]): string[] => [...new Set(messages)].sort();
