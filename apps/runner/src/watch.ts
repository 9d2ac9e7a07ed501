import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tell } from './terminal.ts';

const INTERVAL = 250;
const MODULE = /\.[cm]?[jt]s$/;

/** A module may import those beside it. */
function withSiblings(file: string): string[] {
  if (!MODULE.test(file) || !statSync(file, { throwIfNoEntry: false })) return [file];
  return readdirSync(dirname(file)).flatMap((name) => (MODULE.test(name) ? join(dirname(file), name) : []));
}

/**
 * Runs this command again, without `--watch`, whenever one of the files changes, until a signal comes. Each run is a
 * new process, so that changed code is loaded anew. Files are polled, as editors replace them and mounts send no events.
 */
export async function watch(listFiles: () => readonly string[]): Promise<void> {
  const stop = new AbortController();
  process.on('SIGINT', () => stop.abort()).on('SIGTERM', () => stop.abort());
  const args = [...process.execArgv, ...process.argv.slice(1).filter((arg) => arg !== '--watch')];
  const stamp = (files: readonly string[]): string =>
    files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs).join();

  while (!stop.signal.aborted) {
    const files = [...new Set(listFiles().flatMap(withSiblings))];
    const before = stamp(files);
    // Detached, so that Ctrl-C reaches it once, from here: a second signal would roll its transaction back.
    const child = spawn(process.execPath, args, {
      stdio: ['ignore', 'inherit', 'inherit'],
      detached: process.platform !== 'win32',
    });
    const interrupt = (): void => void child.kill('SIGTERM');
    process.on('SIGINT', interrupt).on('SIGTERM', interrupt).on('SIGHUP', hangUp);
    const ended = once(child, 'close').then(() => {
      if (!child.killed) tell('Waiting for a change. Ctrl-C stops.');
    });
    while (!stop.signal.aborted && stamp(files) === before) await sleep(INTERVAL);
    if (!stop.signal.aborted) interrupt();
    await ended;
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt).off('SIGHUP', hangUp);
    if (!stop.signal.aborted) tell('\nA file has changed.');
  }
}

const hangUp = (): void => void process.kill(process.pid, 'SIGTERM');
