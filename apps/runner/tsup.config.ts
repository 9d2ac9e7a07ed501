import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'tsup';
import { packageFolders, root } from '../../scripts/workspace.ts';

/** A package finds its files at `../assets/` from its code, so the command, which holds that code, needs them too. */
function gatherAssets(): void {
  rmSync('assets', { recursive: true, force: true });
  for (const assets of packageFolders().map((folder) => join(root, folder, 'assets')))
    if (existsSync(assets)) cpSync(assets, 'assets', { recursive: true, force: false, errorOnExist: true });
}

/** Our own packages are bundled, from source, so that the command starts with few files to load. */
export default defineConfig({
  entry: ['src/cli.ts', 'src/start.ts'],
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  // Inlines constants, which the scanners' loops would otherwise load from module variables.
  minifySyntax: true,
  clean: true,
  silent: true,
  esbuildOptions(options) {
    options.conditions = ['@headrace/source'];
  },
  onSuccess: async () => gatherAssets(),
});
