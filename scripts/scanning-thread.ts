import { join } from 'node:path';
import type { Options } from 'tsup';
import { root } from './workspace.ts';

/** Builds the thread that scans records ahead into a package's `dist`. As one CommonJS file, it starts soonest. */
export const scanningThread = (folder: string): Options => ({
  config: false,
  entry: { 'scanning-thread': join(root, 'packages/records/src/ahead/thread.ts') },
  outDir: join(root, folder, 'dist'),
  format: 'cjs',
  target: 'node20',
  removeNodeProtocol: false,
  noExternal: [/^@headrace\//],
  minifySyntax: true,
  silent: true,
  esbuildOptions(options) {
    options.conditions = ['@headrace/source'];
  },
});
