import { defineConfig } from 'tsup';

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
});
