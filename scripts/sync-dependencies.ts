// The command bundles our packages, so it must itself depend on the libraries that they import.
// With --check, fails if its package.json is out of step.
import { packageFolders, readManifest, update, type Manifest } from './workspace.ts';

const RUNNER = 'apps/runner';
/** Needed by every run, and so bundled: a file less to find and load. */
const BUNDLED = ['fastest-levenshtein'];

const ours = new Map(packageFolders().map((folder) => [readManifest(folder).name, readManifest(folder)]));
const used = new Set([...ours.keys()].filter((name) => name !== '@headrace/registry'));
const sorted = <T>(entries: [string, T][]): Record<string, T> =>
  Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
const gather = <T>(field: (manifest: Manifest) => Record<string, T> | undefined): [string, T][] =>
  [...used].flatMap((name) => Object.entries(field(ours.get(name)!) ?? {})).filter(([name]) => !ours.has(name));

const libraries = gather(({ dependencies }) => dependencies);
const manifest: Manifest = {
  ...readManifest(RUNNER),
  files: ['dist', 'assets'],
  dependencies: sorted(libraries.filter(([name]) => !BUNDLED.includes(name))),
  devDependencies: sorted([...used].map((name) => [name, 'workspace:*'])),
  peerDependencies: sorted(gather(({ peerDependencies }) => peerDependencies)),
  peerDependenciesMeta: sorted(gather(({ peerDependenciesMeta }) => peerDependenciesMeta)),
};

const checks = process.argv.includes('--check');
if (update(`${RUNNER}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`, !checks) && checks) {
  console.error(`${RUNNER}/package.json is out of step. Run: pnpm sync-dependencies`);
  process.exitCode = 1;
}
