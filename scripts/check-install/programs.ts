import { execFile, type ExecFileOptions } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A user's environment: without what pnpm tells the scripts that it runs, and without the checkout's modules. */
export const environment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache)$)|pnpm_|NODE_PATH$|NODE_OPTIONS$)/.test(name),
  ),
);

/** Resolves with what the program printed on stdout. */
export function run(cwd: string, program: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: environment, ...options, encoding: 'utf8' }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

export const binIn = (folder: string, name: string): string => join(folder, 'node_modules/.bin', name);

export const npmInstall = (folder: string, args: string[]): Promise<string> =>
  run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...args]);

/** Into a new, empty project. */
export async function install(folder: string, packages: string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await npmInstall(folder, packages);
}
