import { relative } from 'node:path';
import { defineConfig } from 'tsup';
import { entryPoints, root } from './scripts/workspace.ts';

/** Builds the library package in the current directory: one entry for each of its exports. */
export default defineConfig({
  entry: entryPoints(relative(root, process.cwd())).map(({ source }) => source),
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  clean: true,
  silent: true,
});
