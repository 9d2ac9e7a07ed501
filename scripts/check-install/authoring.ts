import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binIn, npmInstall, run } from './programs.ts';

/** Permissions mean nothing to root. */
const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

/** The way of docs/extensions.md: init, test, pack, publish, download, and then run offline and read-only. */
export async function tryAuthoring(
  folder: string,
  command: string,
  tarballs: string[],
  repository: string,
): Promise<void> {
  const headrace = (args: string[], user = {}): Promise<string> => run(folder, binIn(command, 'headrace'), args, user);
  const greet = (settings: string[], user = {}): Promise<string> => {
    writeFileSync(join(folder, 'engine.properties'), settings.map((setting) => `nifi.stateless.${setting}\n`).join(''));
    return headrace(['run', 'hello/flow.json', '-e', 'engine.properties', '--input', 'name.txt'], user);
  };
  mkdirSync(join(folder, 'work'), { recursive: true });
  writeFileSync(join(folder, 'name.txt'), 'world');

  await headrace(['bundle', 'init', 'hello']);
  await npmInstall(join(folder, 'hello'), ['--save-dev', ...tarballs]);
  assert.match(await run(join(folder, 'hello'), 'npm', ['test']), /pass 2/);
  await headrace(['bundle', 'publish', (await headrace(['bundle', 'pack', 'hello'])).trim(), repository]);
  const client = ['extension.client.main.type=nexus', `extension.client.main.baseUrl=${repository}`];
  assert.equal(await greet(['extensions.directory=extensions', ...client]), 'Hello, world!');

  chmodSync(join(folder, 'work'), 0o777);
  chmodSync(join(folder, 'extensions'), 0o555);
  try {
    await assert.rejects(run(folder, 'touch', ['extensions/file'], UNPRIVILEGED));
    const offline = ['readonly.extensions.directory.image=extensions', 'working.directory=work'];
    assert.equal(await greet(offline, UNPRIVILEGED), 'Hello, world!');
  } finally {
    chmodSync(join(folder, 'extensions'), 0o755);
  }
}
