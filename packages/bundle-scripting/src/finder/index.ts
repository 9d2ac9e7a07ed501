import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { lazy, type ComponentEntry, type ComponentFinder } from '@headrace/sdk';
import type { PythonClass } from '../python/python-processor.ts';
import { filesIn } from '../scripts/script.ts';

/** A class that extends one of `nifiapi`'s, or that says so in an inner `class Java`. */
const PROCESSOR_CLASS = /\b(FlowFileTransform|RecordTransform|FlowFileSource)\b/;
const CLASSES = /^\ufeff?class\s+(\w+)\s*(\([^)]*\))?\s*:([^]*?)(?=^class\s|(?![^]))/gm;
const DEEPEST = 3;

function* classesIn(directory: string, depth: number): Generator<PythonClass, void> {
  const isPackage = depth > 0 && ['__init__.py', 'requirements.txt'].some((name) => existsSync(join(directory, name)));
  for (const file of filesIn(directory)) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      if (depth < DEEPEST && !/^(\.|node_modules$|__pycache__$)/.test(basename(file)))
        yield* classesIn(file, depth + 1);
    } else if (stats && file.endsWith('.py')) {
      for (const [, className, bases = '', body] of readFileSync(file, 'utf8').matchAll(CLASSES)) {
        const declared = /\bimplements\s*=\s*\[[^\]]*]/.exec(body!)?.[0] ?? '';
        if (PROCESSOR_CLASS.test(bases + declared))
          yield { className: className!, file, package: isPackage ? directory : undefined };
      }
    }
  }
}

/** Python processors in the extension directories. Of two with one name, the first is taken. No file is run to find them. */
const find: ComponentFinder = ({ directories }) => {
  const entries = new Map<string, ComponentEntry>();
  for (const source of directories.flatMap((directory) => [...classesIn(directory, 0)])) {
    const type = source.className;
    const load = lazy(async () => (await import('../python/python-processor.ts')).loadPythonProcessor(source));
    if (!entries.has(type)) entries.set(type, { kind: 'processor', type, formerly: [`python.${type}`], load });
  }
  return Promise.resolve([...entries.values()]);
};

export default find;
