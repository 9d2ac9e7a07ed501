import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { init, parse, type ImportSpecifier } from 'es-module-lexer';

type Edit = readonly [start: number, end: number, text: string];

const [STATIC, META] = [-1, -2];
const EXPORT_LIST = /^export \{[^}]*\};$/m;

function declarationFor(statement: string, specifier: string): string {
  const [, first, namespace, named] = /^import (?:([\w$]+),? )?(?:\* as ([\w$]+)|(\{[^}]*\}))?/.exec(statement)!;
  const loaded = `(await $load(${JSON.stringify(specifier)}))`;
  const bindings = [
    first && `${first} = ${loaded}${isBuiltin(specifier) ? '' : '.default'}`,
    namespace && `${namespace} = ${loaded}`,
    named && `${named.replaceAll(' as ', ': ')} = ${loaded}`,
  ].filter(Boolean);
  return bindings.length > 0 ? `const ${bindings.join(', ')}` : loaded;
}

function editFor(source: string, { ss: start, se: end, d: kind, n: specifier }: ImportSpecifier): Edit {
  if (kind === META) return [start, end, '$meta'];
  if (kind === STATIC) return [start, end, declarationFor(source.slice(start, end), specifier!)];
  return [start, kind, '$load'];
}

/** One of esbuild's chunks as a function that returns its exports. They are copied, so none may change later. */
function asScript(source: string): string {
  if (source.includes('__esm(')) throw new Error('A module is initialized lazily, so its exports would change.');
  if (/^export default require_/m.test(source))
    throw new Error(
      'import() of a bundled CommonJS library loses its named exports. Import it statically, from a module of ours that is loaded lazily.',
    );
  const [imports, exports] = parse(source);
  const edits = imports.map((each) => editFor(source, each)).sort(([a], [b]) => b - a);
  const body = edits.reduce((text, [start, end, put]) => text.slice(0, start) + put + text.slice(end), source);
  const members = exports.map(({ n: name, ln: local }) => `${JSON.stringify(name)}: ${local}`);
  return `(async function ($load, require, $meta) { 'use strict'; ${body.replace(EXPORT_LIST, '')}\nreturn { ${members.join(', ')} };\n})`;
}

/** V8 compiles a function when it is first called, and so would leave nearly all of them out. */
function compileAll(source: string, filename: string): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/** Rewrites the ES modules in a folder into the form that src/launcher.ts runs. */
export async function precompile(folder: string): Promise<void> {
  await init;
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.js'))) {
    const path = join(folder, name);
    const script = asScript(readFileSync(path, 'utf8'));
    // It is no module, so it must not look like one to other tools.
    rmSync(path);
    writeFileSync(`${path}.script`, script);
    writeFileSync(`${path}.v8`, compileAll(script, path));
  }
}
