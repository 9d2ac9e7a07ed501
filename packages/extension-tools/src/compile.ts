import { resolve } from 'node:path';
import { ConfigurationError, type Problem } from '@headrace/sdk';
import { build, type BuildFailure, type Message, type Plugin } from 'esbuild';
import { sharedModules } from 'headrace/extensions';
import type { Project } from './project.ts';

/** What `import.meta` means in CommonJS. */
const IMPORT_META =
  '"use strict"; const __importMeta = { url: require("node:url").pathToFileURL(__filename).href, filename: __filename, dirname: __dirname };';

function leaveToTheHost(imports: Set<string>): Plugin {
  return {
    name: 'shared-modules',
    setup(build) {
      build.onResolve({ filter: /^(@headrace\/|headrace($|\/))/ }, ({ path }) => {
        if (!Object.hasOwn(sharedModules, path)) {
          const allowed = Object.keys(sharedModules).join(', ');
          return { errors: [{ text: `A bundle cannot import ${path}. It may import ${allowed}.` }] };
        }
        imports.add(path);
        return { path, external: true };
      });
    },
  };
}

/** Compiles a project and its libraries into one file. Returns the shared modules that it imports. */
export async function compile(
  folder: string,
  { entry, copied, manifest }: Project,
  outfile: string,
): Promise<string[]> {
  const imports = new Set<string>();
  const problemFor = ({ text, location }: Message): Problem => ({
    ...(location && { file: resolve(folder, location.file), line: location.line, column: location.column + 1 }),
    severity: 'error',
    code: 'invalid-configuration',
    message: text,
  });
  await build({
    absWorkingDir: resolve(folder),
    entryPoints: [resolve(folder, entry)],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    external: [...copied, ...Object.keys(manifest.bundles)],
    // Every import must go through the `require` that the host gives the bundle.
    supported: { 'dynamic-import': false },
    banner: { js: IMPORT_META },
    define: { 'import.meta': '__importMeta' },
    plugins: [leaveToTheHost(imports)],
    logLevel: 'silent',
  }).catch((error: BuildFailure) => {
    throw error.errors ? new ConfigurationError(error.errors.map(problemFor)) : error;
  });
  return [...imports].sort();
}
