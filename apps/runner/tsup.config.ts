import { defineConfig } from 'tsup';

/** Our own packages are bundled, from source, so that the command starts with few files to load. */
export default defineConfig({
  entry: ['src/cli.ts', 'src/start.ts'],
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  esbuildOptions(options) {
    options.conditions = ['@headrace/source'];
  },
});
