import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  exports: Record<string, Record<string, string>>;
};

/** Builds the library package in the current directory: one entry for each of its exports. */
export default defineConfig({
  entry: Object.values(exports).flatMap((conditions) => conditions['@headrace/source'] ?? []),
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  clean: true,
  silent: true,
});
