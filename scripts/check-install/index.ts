// Installs Headrace as its users do, in empty folders outside the checkout, and tries what they get.
// The install from git takes the last commit. It needs the npm registry, for third-party libraries.
import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../workspace.ts';
import { tryAuthoring } from './authoring.ts';
import { install, run } from './programs.ts';
import { lintPackages } from './tarballs.ts';
import { tryCommand, tryLibrary, withRegistry } from './uses.ts';

const REGISTRY_PACKAGES = /^headrace-(registry-server|registry|config|flow|sdk|expression|java-compat)-\d/;

const scratch = mkdtempSync(join(tmpdir(), 'headrace-install-'));
// One check runs as a user with no rights.
chmodSync(scratch, 0o755);
const release = join(scratch, 'release');
const tarballs = (names = /./): string[] =>
  readdirSync(release).flatMap((name) => (names.test(name) ? join(release, name) : []));

async function check(name: string, work: (folder: string) => Promise<unknown>): Promise<void> {
  const started = performance.now();
  try {
    await work(join(scratch, name.replace(/\W+/g, '-')));
    console.log(`ok: ${name} (${Math.round((performance.now() - started) / 1000)} s)`);
  } catch (error) {
    console.error(`FAILED: ${name}\n`, error);
    process.exitCode = 1;
  }
}

async function fromGit(): Promise<void> {
  await check('from git', async (folder) => {
    await install(folder, [`git+${pathToFileURL(root).href}`]);
    await tryCommand(folder);
    await tryLibrary(folder, 'headrace/testing');
    await withRegistry(folder, async () => {});
  });
}

async function fromTarballs(): Promise<void> {
  await check('pack and publint', async () => {
    await run(root, 'pnpm', ['build']);
    await run(root, 'pnpm', ['--filter', './{apps,packages}/*', 'pack', '--pack-destination', release]);
    await lintPackages(tarballs());
  });
  await check('the library alone', async (folder) => {
    await install(folder, tarballs(/^(?!headrace-runner)/));
    await tryLibrary(folder, '@headrace/testing');
  });
  await check('the command and the registry, each alone', async (folder) => {
    const [command, registry] = [join(folder, 'command'), join(folder, 'registry')];
    await install(command, tarballs(/^headrace-runner/));
    await tryCommand(command);
    await install(registry, tarballs(REGISTRY_PACKAGES));
    assert(!existsSync(join(registry, 'node_modules/@headrace/engine')));
    await withRegistry(registry, (repository) =>
      check('writing a bundle', (folder) => tryAuthoring(folder, command, tarballs(), repository)),
    );
  });
}

await Promise.all([fromGit(), fromTarballs()]);
rmSync(scratch, { recursive: true, force: true });
