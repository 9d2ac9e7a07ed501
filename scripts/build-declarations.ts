// Writes every package's .d.ts files in one pass of the compiler. `pnpm typecheck` does the checking.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { entryPoints, packageFolders, root } from './workspace.ts';

const ts = createRequire(import.meta.url)('typescript') as typeof import('typescript');

for (const dist of packageFolders().map((folder) => join(root, folder, 'dist'))) {
  mkdirSync(dist, { recursive: true });
  for (const file of readdirSync(dist, { recursive: true, encoding: 'utf8' }))
    if (file.endsWith('.d.ts')) rmSync(join(dist, file));
}

const { config } = ts.readConfigFile(join(root, 'tsconfig.base.json'), ts.sys.readFile) as { config: unknown };
const emitting = { noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true };
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root, emitting);
const entries = packageFolders().flatMap((folder) =>
  entryPoints(folder).map(({ source }) => join(root, folder, source)),
);

const { diagnostics } = ts.createProgram(entries, options).emit(undefined, (beside, text) => {
  const file = join(root, relative(root, beside).replace(/([\\/])src(?=[\\/])/, '$1dist'));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
});
if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
