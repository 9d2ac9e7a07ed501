// An install from git is one package, the root. This copies our other packages to where its library finds them.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolders, readManifest, root } from './workspace.ts';

const staged = join(root, 'packages/node_modules');
/** The root exports these two from where they are. */
const IN_PLACE = ['packages/headrace', 'packages/testing'];

rmSync(staged, { recursive: true, force: true });
for (const folder of [...packageFolders(), 'apps/registry-server'].filter((folder) => !IN_PLACE.includes(folder))) {
  const { name, files = [] } = readManifest(folder);
  for (const file of ['package.json', ...files].filter((file) => existsSync(join(root, folder, file))))
    cpSync(join(root, folder, file), join(staged, name, file), { recursive: true });
}
