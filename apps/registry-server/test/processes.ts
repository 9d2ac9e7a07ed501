import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { apiAt } from '../../../packages/registry/test/api.ts';

export const pathTo = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export const run = promisify(execFile);

/** The built command, until the test ends. Rejects with its status and messages if it does not start. */
export async function spawnRegistry(args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [pathTo('../dist/cli.js'), '--port=0', ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = once(child, 'close');
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return (await closed)[0] as number | null;
  };
  onTestFinished(async () => void (await stop('SIGKILL')));
  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (chunk) => {
      const [, url] = /listening on (\S+) /.exec((log += chunk)) ?? [];
      if (url) resolve(url);
    });
    child.on('close', (status) => reject(new Error(`Status ${status}: ${log}`)));
  });
  return { ...apiAt(url), stop };
}

export const headrace = (args: string[], cwd: string, env: NodeJS.ProcessEnv = {}) =>
  run(process.execPath, [pathTo('../../runner/dist/cli.js'), ...args], { cwd, env });
