import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { validateFlow } from 'headrace';
import { expect, test } from 'vitest';
import { parseCommandLine } from '../src/command.ts';
import { commands } from '../src/commands.generated.ts';
import { CLI, workspace } from './kit.ts';

const root = join(import.meta.dirname, '../../..');
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(join(root, name), 'utf8') }));
const FENCED = /^```(\w*)(.*)\n([^]*?)^```/gm;
const blocks = pages.flatMap(({ name, text }) =>
  Array.from(text.matchAll(FENCED), ([, language, mark, code]) => ({ name, language, runs: mark === ' run', code })),
);

/** A folder like a clone, with its own copy of the examples. */
function clone(files) {
  const space = workspace(files);
  cpSync(join(root, 'examples'), join(space.folder, 'examples'), {
    recursive: true,
    filter: (path) => !path.includes('node_modules'),
  });
  symlinkSync(join(root, 'node_modules'), join(space.folder, 'node_modules'));
  return space.folder;
}

test.each(blocks.filter(({ runs }) => runs))('the $language example of $name runs (%#)', async ({ language, code }) => {
  const cwd = clone({ 'example.mjs': code });
  const script = language === 'sh' ? `headrace() { node "${CLI}" "$@"; }\n${code}` : 'node example.mjs';
  const { stdout, stderr } = await promisify(execFile)('sh', ['-ec', script], { cwd, env: { PATH: process.env.PATH } });
  expect(stdout + stderr).not.toBe('');
});

test.each(blocks.filter(({ language, code }) => language === 'yaml' && /^version: 1\n(?!flow:)/m.test(code)))(
  'the pipeline of $name is valid (%#)',
  async ({ code }) => {
    const problems = await validateFlow(join(workspace({ 'flow.yaml': code }).folder, 'flow.yaml'), {
      environment: {},
    });
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  },
);

test('every command line uses commands and options that exist', async () => {
  const lines = blocks
    .filter(({ language }) => language === 'sh')
    .flatMap(({ code }) => code.match(/^headrace [^#|>\n]*/gm) ?? []);
  expect(lines.length).toBeGreaterThan(20);
  for (const line of lines) {
    const [, first, ...rest] = line.match(/"[^"]*"|'[^']*'|\S+/g);
    const [name, args] = first in commands ? [first, rest] : ['stateless', [first, ...rest]];
    const { flags } = (await commands[name]()).default;
    expect(
      () =>
        parseCommandLine(
          args.filter((arg) => arg !== '--help'),
          flags,
        ),
      line,
    ).not.toThrow();
  }
});

test('every link leads to a page and a heading that exist', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .trim()
      .replaceAll(' ', '-');
  const broken = pages.flatMap(({ name, text }) =>
    Array.from(
      text
        .replace(FENCED, '')
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ).flatMap(([link, file, anchor]) => {
      const path = join(root, file ? join(dirname(name), file) : name);
      const headings = () =>
        readFileSync(path, 'utf8')
          .match(/^#+ .*/gm)
          .map(anchorOf);
      return existsSync(path) && (!anchor || headings().includes(anchor)) ? [] : `${name}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
