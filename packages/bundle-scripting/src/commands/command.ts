import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { constants } from 'node:os';
import { errorCode } from '@headrace/sdk';

export interface Command {
  readonly path: string;
  readonly args: readonly string[];
  readonly directory?: string | undefined;
  readonly environment?: NodeJS.ProcessEnv;
}

export interface RunningCommand {
  readonly child: ChildProcessWithoutNullStreams;
  /** The exit status, once its output has ended too. As in a shell, a signal adds its number to 128. */
  readonly status: Promise<number>;
  /** Also lets go of the pipes, which processes that it started may hold open. */
  readonly kill: () => void;
}

export const environmentWith = (variables: Iterable<readonly [string, string]>): NodeJS.ProcessEnv => ({
  ...process.env,
  ...Object.fromEntries(variables),
});

/** In a process group of its own, a program outlasts the Ctrl-C that asks the flow to finish its transaction. */
const HAS_GROUPS = process.platform !== 'win32';

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // It has just ended, or runs as another user.
  }
}

/** Starts a program, with no shell. It is killed if `signal` aborts. */
export async function startCommand(command: Command, signal?: AbortSignal): Promise<RunningCommand> {
  signal?.throwIfAborted();
  const cwd = command.directory?.trim() ? command.directory : undefined;
  if (cwd) mkdirSync(cwd, { recursive: true });
  const child = spawn(command.path, command.args, {
    cwd,
    env: command.environment,
    detached: HAS_GROUPS,
    windowsHide: true,
  });
  try {
    await once(child, 'spawn');
  } catch (cause) {
    const reason = errorCode(cause) === 'ENOENT' ? 'was not found' : 'could not be started';
    throw new Error(`The command "${command.path}" ${reason}`, { cause });
  }
  const kill = (): void => {
    const isRunning = child.exitCode === null && child.signalCode === null;
    // Until it has been waited for, its number cannot be another group's.
    if (HAS_GROUPS && isRunning) killGroup(child.pid!);
    child.kill('SIGKILL');
    for (const pipe of child.stdio) pipe?.destroy();
  };
  signal?.addEventListener('abort', kill);
  // A program need not read all of its input.
  child.stdin.on('error', () => {});
  const status = new Promise<number>((resolve) => {
    child.once('close', (code, name) => {
      signal?.removeEventListener('abort', kill);
      resolve(code ?? 128 + constants.signals[name!]);
    });
  });
  return { child, status, kill };
}
