import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { packageFolders, readManifest, root } from '../workspace.ts';

export async function lintPackages(tarballs: readonly string[]): Promise<void> {
  const faults = packageFolders()
    .filter((folder) => existsSync(join(root, folder, 'assets')) && !readManifest(folder).files?.includes('assets'))
    .map((folder) => `${folder}: add "assets" to its "files".`);
  for (const file of tarballs) {
    const { messages, pkg } = await publint({
      pack: { tarball: new Uint8Array(readFileSync(file)).buffer },
      level: 'warning',
    });
    faults.push(...messages.map((message) => `${pkg.name}: ${formatMessage(message, pkg)}`));
  }
  assert.deepEqual(faults, []);
}
