import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, resolve } from 'node:path';
import { Writable } from 'node:stream';
import { createContext, Script as VmScript, type Context } from 'node:vm';
import { errorCode, type Logger } from '@headrace/sdk';
import type { Script } from '../scripts/script.ts';
import { javaGlobals } from './java-types.ts';
import { charsetOf, type CharsetLike } from './streams.ts';

const NODE_GLOBALS =
  `Buffer URL URLSearchParams TextDecoder TextEncoder AbortController AbortSignal atob btoa crypto fetch
  performance process setTimeout clearTimeout structuredClone`.split(/\s+/);

/** What Nashorn's strings have from Java's. */
const STRING_METHODS = {
  getBytes(this: string, charset?: CharsetLike): Buffer {
    return charsetOf(charset).encode(String(this));
  },
  equals(this: string, other: string | null): boolean {
    return other !== null && String(this) === String(other);
  },
  equalsIgnoreCase(this: string, other: string | null): boolean {
    return this.toLowerCase() === other?.toLowerCase();
  },
  contains(this: string, part: string): boolean {
    return this.includes(part);
  },
  isEmpty(this: string): boolean {
    return this.length === 0;
  },
};

function requireFor({ name, modules }: Script): (specifier: string) => unknown {
  const home = isAbsolute(name) ? dirname(name) : resolve();
  const require = createRequire(resolve(home, 'script.js'));
  return (specifier) => require(require.resolve(specifier, { paths: [home, ...modules] })) as unknown;
}

/** Globals of a script's own, so that its undeclared variables and Java's string methods touch nothing else. It is no sandbox. */
export class Realm {
  readonly context: Context = createContext();
  private readonly caller = new VmScript('__headraceWork()');

  constructor(script: Script, log: Logger) {
    const { context } = this;
    const RealmString = new VmScript('String').runInContext(context) as StringConstructor;
    for (const [name, value] of Object.entries(STRING_METHODS))
      Object.defineProperty(RealmString.prototype, name, { value, writable: true, configurable: true });
    const logging = (level: 'info' | 'warn'): Writable =>
      new Writable({ write: (text: Buffer, _encoding, done) => (log[level](text.toString().trimEnd()), done()) });
    const console = new Console(logging('info'), logging('warn'));
    Object.assign(
      context,
      javaGlobals((text) => new RealmString(text)),
    );
    Object.assign(context, { console, print: console.log, require: requireFor(script), exports: {} });
    for (const name of NODE_GLOBALS) {
      const set = (value: unknown): void => void Object.defineProperty(context, name, { value, writable: true });
      // Some of these load a module when first read.
      Object.defineProperty(context, name, {
        get: () => Reflect.get(globalThis, name) as unknown,
        set,
        configurable: true,
      });
    }
  }

  /** No timer can fire while a script loops, so it is stopped from another thread. */
  within<T>(timeout: number, work: () => T): T {
    if (!(timeout < 2 ** 31)) return work();
    this.context.__headraceWork = work;
    try {
      return this.caller.runInContext(this.context, { timeout: Math.ceil(timeout), displayErrors: false }) as T;
    } catch (error) {
      if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw new Error(`It made no progress for ${timeout} ms, and was stopped.`);
    }
  }
}
