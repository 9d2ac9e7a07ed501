// Real NiFi Stateless as a child process. NIFI_LIB names the folder with its jars and NARs; JAVA_HOME a JDK, 21 or later.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const JAVA_OPTIONS = [
  '-Duser.timezone=UTC',
  '-Duser.language=en',
  '-Duser.country=US',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

export const NIFI_ENDED = 'NiFi ended. Set NIFI_LOG to a file to see why.';

const tool = (name: string): string => (process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', name) : name);

export interface NifiHome {
  readonly engineFile: string;
  /** The command line that starts a JVM on a main class. */
  command(...args: string[]): [string, ...string[]];
}

export interface WarmNifi {
  load(definition: object, parameters: Readonly<Record<string, string>>): Promise<void>;
  trigger(times?: number): Promise<void>;
  close(): Promise<void>;
  /** Ends it even in the middle of a trigger. */
  kill(): Promise<void>;
}

export function prepareNifi(library: string): NifiHome {
  const lib = resolve(library);
  const home = mkdtempSync(join(tmpdir(), 'nifi-'));
  process.once('exit', () => rmSync(home, { recursive: true, force: true }));
  const engineFile = join(home, 'engine.properties');
  const settings = {
    'nar.directory': lib,
    'working.directory': join(home, 'work'),
    'sensitive.props.key': 'only-for-comparisons',
    'status.task.interval': '',
  };
  writeFileSync(
    engineFile,
    Object.entries(settings)
      .map(([key, value]) => `nifi.stateless.${key}=${value}\n`)
      .join(''),
  );
  execFileSync(tool('javac'), [
    '-cp',
    `${lib}/*`,
    '-d',
    home,
    fileURLToPath(new URL('NifiDriver.java', import.meta.url)),
  ]);
  return { engineFile, command: (...args) => [tool('java'), ...JAVA_OPTIONS, '-cp', `${lib}/*:${home}`, ...args] };
}

/** One JVM that stays up between triggers. Its log goes to NIFI_LOG, if that is set. */
export function startNifi(home: NifiHome): WarmNifi {
  const [java, ...args] = home.command('NifiDriver', home.engineFile);
  const log = process.env.NIFI_LOG ? openSync(process.env.NIFI_LOG, 'a') : 'ignore';
  // NiFi lets any environment variable override a parameter or answer for an attribute.
  const child = spawn(java, args, { stdio: ['pipe', 'pipe', log], env: { PATH: process.env.PATH } });
  const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  const replies = createInterface({ input: child.stdout! })[Symbol.asyncIterator]();

  async function request(word: string, ...values: string[]): Promise<void> {
    child.stdin!.write(`${[word, ...values.map((value) => Buffer.from(value).toString('base64'))].join(' ')}\n`);
    for (;;) {
      const reply = await replies.next();
      if (reply.done) throw new Error(NIFI_ENDED);
      const [kind, detail = ''] = reply.value.split(' ');
      if (kind === 'ok') return;
      if (kind === 'error') throw new Error(`NiFi: ${Buffer.from(detail, 'base64').toString()}`);
    }
  }

  return {
    load: (definition, parameters) =>
      request(
        'load',
        'nifi.stateless.flow.snapshot.contents',
        JSON.stringify(definition),
        ...Object.entries(parameters).flat(),
      ),
    trigger: (times = 1) => request('trigger', String(times), '600'),
    kill() {
      child.kill('SIGKILL');
      return exited;
    },
    close() {
      child.stdin!.end();
      return exited;
    },
  };
}
