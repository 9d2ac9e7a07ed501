#!/usr/bin/env node
// What dist/cli.js and dist/start.js hold. Node's module loader and compiler took half of a short run, so the build
// turns the command's modules into scripts with V8's compiled code beside them (see build/precompile.ts).
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

type Load = (specifier: string) => unknown;
type Module = (load: Load, require: NodeJS.Require, meta: { readonly url: string }) => Promise<unknown>;

const modules = new Map<string, Promise<unknown>>();
const meta = { url: pathToFileURL(__filename).href };

function run(name: string): Promise<unknown> {
  const filename = join(__dirname, name);
  // Another release of V8 ignores the compiled code, and compiles the source.
  const script = new Script(readFileSync(`${filename}.script`, 'utf8'), {
    filename,
    cachedData: readFileSync(`${filename}.v8`),
  });
  return (script.runInThisContext() as Module)(load, require, meta);
}

async function load(specifier: string): Promise<unknown> {
  if (isBuiltin(specifier)) return require(specifier);
  if (!specifier.startsWith('./')) return import(specifier);
  if (!modules.has(specifier)) modules.set(specifier, run(specifier));
  return modules.get(specifier);
}

// Files sync in the thread pool, where they mostly wait for the disk. It has only four threads otherwise.
process.env.UV_THREADPOOL_SIZE ??= '16';

void load(`./main-${basename(__filename)}`);
