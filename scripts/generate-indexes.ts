// Writes the lists that let Headrace find a component or a command without importing the others.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isBundle, packageFolders, readManifest, root, sourceFiles, update } from './workspace.ts';

const KINDS: Record<string, string> = {
  Processor: 'processor',
  Service: 'service',
  ReportingTask: 'reporting-task',
  ParameterProvider: 'parameter-provider',
};
const DEFINITION =
  /^export (?:default|const (\w+) =) define(Processor|Service|ReportingTask|ParameterProvider)\((.*)/gm;
const HEAD = /^\{\s*type: ('[^']+'),\s*(formerly: \[[^\]]*\])?/;

function entriesIn(folder: string, file: string): string[] {
  const source = readFileSync(join(root, folder, file), 'utf8');
  return [...source.matchAll(DEFINITION)].map((match) => {
    const [whole, name = 'default', kind = '', rest = ''] = match;
    const head = HEAD.exec(source.slice(match.index + whole.length - rest.length));
    if (!head)
      throw new Error(`${folder}/${file}: start the definition with a literal \`type\`, then any \`formerly\`.`);
    const load = `load: () => import('./${file}').then((module) => module.${name})`;
    return `  { ${[`kind: '${KINDS[kind]}'`, `type: ${head[1]}`, head[2], load].filter(Boolean).join(', ')} },`;
  });
}

function write(path: string, lines: string[]): void {
  mkdirSync(join(root, path, '..'), { recursive: true });
  update(path, ['// Written by scripts/generate-indexes.ts.', ...lines, ''].join('\n'));
}

const ENTRY_TYPE = "import type { ComponentEntry } from '@headrace/sdk';";

for (const folder of packageFolders().filter(isBundle)) {
  write(`${folder}/src/manifest.generated.ts`, [
    ENTRY_TYPE,
    'export const components: readonly ComponentEntry[] = [',
    ...sourceFiles(`${folder}/src`).flatMap((file) => entriesIn(`${folder}/src`, file)),
    '];',
  ]);
}

const stock = Object.keys(readManifest('packages/headrace').dependencies ?? {}).filter(isBundle);
write('packages/headrace/src/stock.generated.ts', [
  ENTRY_TYPE,
  ...stock.map((name, index) => `import { components as bundle${index} } from '${name}';`),
  'export const stockBundles: Readonly<Record<string, readonly ComponentEntry[]>> = {',
  ...stock.map((name, index) => `  '${name.replace('@headrace/', '')}': bundle${index},`),
  '};',
]);

write('apps/runner/src/commands.generated.ts', [
  "import type { Command } from './command.ts';",
  'export const commands: Readonly<Record<string, () => Promise<{ default: Command }>>> = {',
  ...sourceFiles('apps/runner/src/commands').map(
    (file) => `  '${file.slice(0, -3)}': () => import('./commands/${file}'),`,
  ),
  '};',
]);
