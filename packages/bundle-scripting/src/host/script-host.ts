import { createInterface } from 'node:readline';
import { describeError, type Logger, type LogLevel } from '@headrace/sdk';
import { startCommand, type Command, type RunningCommand } from '../commands/command.ts';
import { encodeFrame, readFrames, type Frame } from './frames.ts';

/** What a host may ask of us while it works on a request. It gets the frame's bytes first; a Buffer goes back as bytes. */
export type Calls = Readonly<Record<string, (bytes: Buffer, ...args: never[]) => unknown>>;

/** A host sends calls, which we answer, and notes, which we do not; then a result or an error ends the request. */
interface Message {
  readonly call?: string;
  readonly note?: string;
  readonly args?: never[];
  readonly result?: unknown;
  readonly error?: string;
}

export interface Request {
  readonly message: { readonly op: string; readonly [field: string]: unknown };
  readonly bytes?: Uint8Array;
  readonly calls?: Calls;
  /** If it aborts, the host is killed. */
  readonly signal?: AbortSignal;
}

export interface HostSettings {
  /** For messages: `Python` or `Groovy`. */
  readonly language: string;
  readonly command: () => Command | Promise<Command>;
  /** The first request to each new process. */
  readonly start: Request['message'];
  readonly calls?: Calls;
  readonly log?: Logger;
}

/** The script threw. Its host is alive and well. */
export class ScriptError extends Error {}

interface Process extends RunningCommand {
  readonly frames: AsyncGenerator<Frame<Message>, void>;
  readonly lastLines: string[];
}

const STOP_TIMEOUT = 8000;
const KEPT_LINES = 5;

/** A long-lived child process that runs one script. It starts at the first request, and again after it has died. */
export class ScriptHost {
  /** What the host answered to `start`. */
  started: unknown;
  private readonly settings: HostSettings;
  private process: Process | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(settings: HostSettings) {
    this.settings = settings;
  }

  /** Requests are served one at a time. */
  request<Result>(request: Request): Promise<Frame<Result>> {
    const answer = this.queue.then(async () => this.exchange(await this.running(request), request));
    this.queue = answer.catch(() => {});
    return answer as Promise<Frame<Result>>;
  }

  /** Lets the script clean up, if it was started. */
  async close(): Promise<void> {
    const running = this.process;
    this.closing.abort();
    if (!running) return;
    const timer = setTimeout(running.kill, STOP_TIMEOUT);
    try {
      await this.queue;
      if (this.process === running) await this.exchange(running, { message: { op: 'stop' } });
    } finally {
      running.child.stdin.end();
      await running.frames.next().catch(() => {});
      await running.status;
      clearTimeout(timer);
    }
  }

  private async running({ signal }: Request): Promise<Process> {
    if (this.process?.child.exitCode === null && !this.process.child.signalCode) return this.process;
    const { command, start, log } = this.settings;
    const toRun = await command();
    this.closing.signal.throwIfAborted();
    const started = await startCommand(toRun);
    const running: Process = { ...started, frames: readFrames(started.child.stdout), lastLines: [] };
    // What the script prints comes here too.
    createInterface(started.child.stderr).on('line', (line) => {
      if (running.lastLines.push(line) > KEPT_LINES) running.lastLines.shift();
      log?.info(line);
    });
    this.process = running;
    try {
      this.started = (await this.exchange(running, { message: start, signal })).message;
    } catch (error) {
      this.discard(running);
      // Not the fault of a FlowFile.
      throw new Error(describeError(error));
    }
    return running;
  }

  private discard(running: Process): void {
    running.kill();
    if (this.process === running) this.process = undefined;
  }

  private async exchange(running: Process, { message, bytes, calls, signal }: Request): Promise<Frame> {
    const { stdin } = running.child;
    const kill = (): void => this.discard(running);
    signal?.addEventListener('abort', kill);
    try {
      signal?.throwIfAborted();
      stdin.write(encodeFrame(message, bytes));
      for (;;) {
        const frame = (await running.frames.next()).value ?? (await this.death(running));
        const { call, note, args = [], result, error } = frame.message;
        const name = call ?? note;
        if (error !== undefined) throw new ScriptError(error);
        if (name === undefined) return { message: result, bytes: frame.bytes };
        const handle = (): unknown => (calls?.[name] ?? this.handlerOf(name))(frame.bytes, ...args);
        if (call === undefined) handle();
        else stdin.write(await answerOf(handle));
      }
    } catch (error) {
      if (!(error instanceof ScriptError)) kill();
      throw error;
    } finally {
      signal?.removeEventListener('abort', kill);
    }
  }

  private handlerOf(name: string): Calls[string] {
    const { log, calls } = this.settings;
    if (name === 'log') return (_bytes, level: LogLevel, text: string) => log?.[level](text);
    const handler = calls?.[name];
    if (!handler) throw new Error(`A script cannot use "${name}" at this point.`);
    return handler;
  }

  private async death({ status, lastLines, kill }: Process): Promise<never> {
    // A process that it started may keep its error output open.
    const timer = setTimeout(kill, 1000);
    const code = await status.finally(() => clearTimeout(timer));
    throw new Error(`The ${this.settings.language} process ended with status ${code}. ${lastLines.join('\n')}`.trim());
  }
}

async function answerOf(handle: () => unknown): Promise<Buffer> {
  try {
    const result = await handle();
    return Buffer.isBuffer(result) ? encodeFrame({ result: true }, result) : encodeFrame({ result: result ?? null });
  } catch (error) {
    return encodeFrame({ error: describeError(error) });
  }
}
