// pnpm script scripts/replay-dockerfile.ts DOCKERFILE [ARGUMENT...]
// Where there is no Docker engine: does a Dockerfile's steps in a temporary folder, on the committed files, and runs its
// entry point with the arguments. It uses this machine's Node, so it says nothing about the base image.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [dockerfile, ...args] = process.argv.slice(2);
if (!dockerfile) throw new Error('Name a Dockerfile, such as deploy/runner/Dockerfile.');
const temporary = mkdtempSync(join(tmpdir(), 'image-'));
const env = { PATH: process.env.PATH, HOME: process.env.HOME, CI: 'true' };
let [root, previousRoot, cwd] = ['', '', ''];
const rooted = (text: string): string => text.replace(/(?<=^|[\s=])\//g, `${root}/`);
const run = (command: string, ...rest: string[]): void =>
  void execFileSync(command, rest, { cwd, env, stdio: 'inherit' });

const instructions: Readonly<Record<string, (rest: string) => void>> = {
  FROM() {
    // The stage before is moved, so that a link into it breaks as it would in an image.
    if (root) renameSync(root, (previousRoot = `${root}-done`));
    cwd = root = mkdtempSync(join(temporary, 'stage-'));
  },
  WORKDIR: (path) => void mkdirSync((cwd = rooted(path)), { recursive: true }),
  COPY(rest) {
    const [, from, to] = /^--from=\S+ (\S+) (\S+)$/.exec(rest) ?? [];
    if (from && to) run('cp', '-a', previousRoot + from, root + to);
    else execFileSync('tar', ['-x'], { cwd, input: execFileSync('git', ['archive', 'HEAD'], { maxBuffer: 2 ** 30 }) });
  },
  RUN: (command) => run('sh', '-c', rooted(command)),
  ENTRYPOINT(words) {
    rmSync(previousRoot, { recursive: true });
    run(...([...(JSON.parse(words) as string[]).map(rooted), ...args] as [string]));
  },
  USER() {},
  VOLUME() {},
  EXPOSE() {},
};

try {
  for (const line of readFileSync(dockerfile, 'utf8').replaceAll('\\\n', '').split('\n')) {
    const [, name, rest = ''] = /^([A-Z]+) (.*)/.exec(line) ?? [];
    if (name) instructions[name]!(rest);
  }
} finally {
  rmSync(temporary, { recursive: true });
}
