import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const START_TIMEOUT = 120_000;
const KEPT_OUTPUT = 4000;

export interface ServerProcess {
  /** The last of what it has printed. */
  output(): string;
  /** Sends the signal and waits for the exit. */
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Kills it and starts it again with the same arguments. */
  restart(signal?: NodeJS.Signals): Promise<void>;
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

/** Starts a program and waits until it accepts connections on the loopback port. */
export async function startServer(
  port: number,
  command: string,
  args: readonly string[],
  options: SpawnOptions = {},
): Promise<ServerProcess> {
  let child: ChildProcess;
  let output = '';
  let closed: Promise<unknown>;
  const stop = async (signal: NodeJS.Signals = 'SIGKILL'): Promise<void> => {
    child.kill(signal);
    await closed;
  };
  const start = async (): Promise<void> => {
    let running = true;
    child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    closed = once(child, 'exit')
      .catch((error: unknown) => (output += `${String(error)}. Run the scripts in .ci/install.d.`))
      .finally(() => (running = false));
    for (const stream of [child.stdout, child.stderr])
      stream?.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-KEPT_OUTPUT)));
    for (const deadline = Date.now() + START_TIMEOUT; !(await accepts(port)); await sleep(100)) {
      if (running && Date.now() < deadline) continue;
      await stop();
      throw new Error(`${command} did not start:\n${output}`);
    }
  };

  await start();
  return { output: () => output, stop, restart: (signal) => stop(signal).then(start) };
}
