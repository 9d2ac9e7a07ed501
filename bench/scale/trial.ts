import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export interface Usage {
  readonly seconds: number;
  readonly cpu: number;
  readonly megabytes: number;
}

/** Lays out work of some size in an empty folder, runs it, and throws if the output is wrong. */
export type Trial = (folder: string, size: number) => Usage | Promise<Usage>;

const cli = fileURLToPath(new URL('../../apps/runner/dist/cli.js', import.meta.url));

export function headrace(folder: string, ...args: string[]): Usage & { readonly stdout: string } {
  const { status, stdout, stderr } = spawnSync('/usr/bin/time', ['-f', '%e %U %S %M', process.execPath, cli, ...args], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`headrace ${args.join(' ')} failed: ${(stderr + stdout).slice(0, 1000)}`);
  const [seconds, user, system, kilobytes] = stderr.trimEnd().split('\n').at(-1)!.split(' ').map(Number);
  return { seconds: seconds!, cpu: user! + system!, megabytes: kilobytes! / 1024, stdout };
}
