import { join, relative } from 'node:path';
import { build, defineConfig, type Options } from 'tsup';
import { scanningThread } from './scripts/scanning-thread.ts';
import { entryPoints, packageFolders, root } from './scripts/workspace.ts';

const library = (folder: string): Options => ({
  entry: Object.fromEntries(
    entryPoints(folder).map(({ source }) => [source.slice('src/'.length, -'.ts'.length), join(root, folder, source)]),
  ),
  outDir: join(root, folder, 'dist'),
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  skipNodeModulesBundle: true,
  // The declarations have a build of their own.
  clean: ['!**/*.d.ts'],
  silent: true,
  onSuccess: folder === 'packages/records' ? () => build(scanningThread(folder)) : undefined,
});

const current = relative(root, process.cwd());

/** In a package it builds that one. In the root it builds them all, ten times as fast as a process for each. */
export default defineConfig((current ? [current] : packageFolders()).map(library));
