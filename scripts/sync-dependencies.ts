// The command bundles our packages, and an install from git holds them all, so each must itself depend on the libraries
// that they import. With --check, fails if a package.json is out of step.
import { packageFolders, readManifest, update, type Manifest } from './workspace.ts';

const RUNNER = 'apps/runner';
/** Plain JavaScript that common flows need. The command holds it precompiled, which loads several times as fast. */
const BUNDLED = [
  '@platformatic/kafka',
  'dot-properties',
  'fastest-levenshtein',
  'lru-cache',
  'pg',
  'pg-protocol',
  'saxes',
  'undici',
  'yaml',
];

const ours = packageFolders().map(readManifest);
const sorted = <T>(entries: [string, T][]): Record<string, T> =>
  Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));

function librariesOf(packages: readonly Manifest[], leftOut: readonly string[] = []): Partial<Manifest> {
  const isLibrary = (name: string): boolean => !leftOut.includes(name) && !ours.some((own) => own.name === name);
  const fields = ['dependencies', 'optionalDependencies', 'peerDependencies', 'peerDependenciesMeta'] as const;
  return Object.fromEntries(
    fields.map((field) => {
      const libraries = packages
        .flatMap((each) => Object.entries<unknown>(each[field] ?? {}))
        .filter(([name]) => isLibrary(name));
      return [field, libraries.length > 0 ? sorted(libraries) : undefined];
    }),
  );
}

const inCommand = ours.filter(({ name }) => name !== '@headrace/registry');
const updates: Record<string, Partial<Manifest>> = {
  '.': librariesOf(ours),
  [RUNNER]: {
    files: ['dist', 'assets'],
    ...librariesOf(inCommand, BUNDLED),
    devDependencies: sorted(inCommand.map(({ name }) => [name, 'workspace:*'])),
  },
};

const checks = process.argv.includes('--check');
for (const [folder, fields] of Object.entries(updates)) {
  const text = `${JSON.stringify({ ...readManifest(folder), ...fields }, null, 2)}\n`;
  if (update(`${folder}/package.json`, text, !checks) && checks) {
    console.error(`${folder}/package.json is out of step. Run: pnpm sync-dependencies`);
    process.exitCode = 1;
  }
}
