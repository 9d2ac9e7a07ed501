import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, defineConfig, type Options } from 'tsup';
import { scanningThread } from '../../scripts/scanning-thread.ts';
import { packageFolders, root } from '../../scripts/workspace.ts';
import { precompile } from './build/precompile.ts';

/** A package finds its files at `../assets/` from its code, so the command, which holds that code, needs them too. */
function gatherAssets(): void {
  rmSync('assets', { recursive: true, force: true });
  for (const assets of packageFolders().map((folder) => join(root, folder, 'assets')))
    if (existsSync(assets)) cpSync(assets, 'assets', { recursive: true, force: false, errorOnExist: true });
}

/** The Kafka library's clients, which we do not use, take most of a second to import. This lets esbuild drop them. */
const kafkaProtocolOnly: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'kafka-protocol-only',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^\.\.?\// }, ({ path, resolveDir }) =>
      /@platformatic[\\/]kafka/.test(resolveDir) ? { path: join(resolveDir, path), sideEffects: false } : undefined,
    );
    // This form holds its WebAssembly, where the other reads it from a file.
    onResolve({ filter: /^@platformatic\/wasm-utils$/ }, ({ path, resolveDir, kind }) =>
      resolve(`${path}/bundled`, { resolveDir, kind }),
    );
  },
};

/** They are CommonJS, which Node starts sooner. */
async function addLaunchers(): Promise<void> {
  await build({
    config: false,
    entry: { cli: 'src/launcher.ts', start: 'src/launcher.ts' },
    format: 'cjs',
    outExtension: () => ({ js: '.js' }),
    target: 'node20',
    removeNodeProtocol: false,
    silent: true,
  });
  writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
}

/** Our own packages are bundled, from source, so that the command starts with few files to load. */
export default defineConfig({
  entry: { 'main-cli': 'src/cli.ts', 'main-start': 'src/start.ts' },
  format: 'esm',
  target: 'node20',
  removeNodeProtocol: false,
  // Inlines constants, which the scanners' loops would otherwise load from module variables.
  minifySyntax: true,
  external: ['pg-native'],
  esbuildPlugins: [kafkaProtocolOnly],
  clean: true,
  silent: true,
  esbuildOptions(options) {
    options.conditions = ['@headrace/source'];
  },
  async onSuccess() {
    await precompile('dist');
    await addLaunchers();
    await build(scanningThread('apps/runner'));
    gatherAssets();
  },
});
