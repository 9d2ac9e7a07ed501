import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  BUNDLE_MAIN,
  BundleLoader,
  entriesOf,
  ExtensionError,
  fileNameOf,
  type BundleManifest,
  type ExtensionStore,
} from '@headrace/extension-client';
import { inspectArchive } from '@headrace/extension-client/archive';
import { makeDirectory, replaceFile } from '@headrace/sdk';
import { sharedModules } from 'headrace/extensions';
import { create } from 'tar';
import { compile } from './compile.ts';
import { copyLibraries } from './libraries.ts';
import { readProject } from './project.ts';

export interface PackedBundle {
  readonly file: string;
  readonly manifest: BundleManifest;
}

const COPIED = /^(assets$|readme|licen[cs]e|notice)/i;

/** Runs the compiled code as the host will, to learn its types. */
async function componentsOf(
  folder: string,
  manifest: BundleManifest,
  store: ExtensionStore,
): Promise<BundleManifest['components']> {
  const loader = new BundleLoader(sharedModules, (wanted) => store.obtain(wanted));
  const { components } = await loader.run(await loader.link({ folder, manifest }));
  if (!Array.isArray(components) || components.some((component) => !component?.kind || !component.type))
    throw new ExtensionError(
      'The entry file must export `components`: a list of what defineProcessor and its like return.',
    );
  const entries = entriesOf({ components }).map(({ kind, type, formerly }) => ({ kind, type, formerly }));
  const twice = entries.find(({ type }, index) => entries.findIndex((other) => other.type === type) < index);
  if (twice) throw new ExtensionError(`Two components have the type ${twice.type}.`);
  return entries;
}

/** The same files give the same bytes, so that publishing them twice is harmless. */
function archiveOf(staging: string): Promise<Buffer> {
  const files = readdirSync(staging, { recursive: true, encoding: 'utf8' }).sort();
  return create(
    { cwd: staging, gzip: true, portable: true, mtime: new Date('2000-01-01'), noDirRecurse: true },
    files,
  ).concat();
}

/** Packs the project in `folder` into `outputFolder`. The bundles that it depends on come from `store`. */
export async function packBundle(folder: string, outputFolder: string, store: ExtensionStore): Promise<PackedBundle> {
  const project = readProject(folder);
  const staging = mkdtempSync(join(tmpdir(), 'headrace-pack-'));
  const contents = join(staging, 'package');
  try {
    const compiled = { ...project.manifest, imports: await compile(folder, project, join(contents, BUNDLE_MAIN)) };
    for (const name of readdirSync(folder).filter((name) => COPIED.test(name)))
      cpSync(join(folder, name), join(contents, name), { recursive: true, dereference: true });
    copyLibraries(project.copied, resolve(folder), contents);
    const manifest = { ...compiled, components: await componentsOf(contents, compiled, store) };
    const packageJson = { ...project.about, main: BUNDLE_MAIN, headrace: manifest };
    writeFileSync(join(contents, 'package.json'), `${JSON.stringify(packageJson, null, 2)}\n`);

    const file = join(outputFolder, fileNameOf(manifest, 'tgz'));
    await makeDirectory(outputFolder);
    await replaceFile(file, await archiveOf(staging));
    await inspectArchive(file).catch((cause: unknown) => {
      rmSync(file);
      throw new ExtensionError('Headrace would refuse this bundle', { cause });
    });
    return { file, manifest };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
