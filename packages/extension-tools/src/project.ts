import { join } from 'node:path';
import { readText } from '@headrace/config';
import {
  BUNDLE_FORMAT,
  ExtensionError,
  parseManifest,
  rangeOf,
  SDK_VERSION,
  type BundleManifest,
} from '@headrace/extension-client';
import { describeError, didYouMean } from '@headrace/sdk';

interface PackageJson {
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  readonly license?: string;
  readonly bundleDependencies?: unknown;
  readonly headrace?: Partial<BundleManifest> & { readonly entry?: string };
}

/** A bundle's source, as its package.json describes it. */
export interface Project {
  /** What the packed package.json keeps. */
  readonly about: Pick<PackageJson, 'name' | 'version' | 'description' | 'license'>;
  readonly entry: string;
  /** The libraries that are copied as they are, and not compiled in. */
  readonly copied: readonly string[];
  /** Its imports and components are still empty. */
  readonly manifest: BundleManifest;
}

const KEYS = ['group', 'artifact', 'sdk', 'entry', 'bundles', 'finds'];

function parseProject(text: string): Project {
  const { name, version, description, license, headrace, bundleDependencies = [] } = JSON.parse(text) as PackageJson;
  if (!headrace?.group)
    throw new Error('set "headrace": { "group": "com.example" }, or start with `headrace bundle init`');
  const unknown = Object.keys(headrace).find((key) => !KEYS.includes(key));
  if (unknown) throw new Error(`there is no setting "headrace.${unknown}".${didYouMean(unknown, KEYS)}`);
  if (!Array.isArray(bundleDependencies)) throw new Error('"bundleDependencies" must be a list of names');

  const sameMajor = `>=${SDK_VERSION} <${parseInt(SDK_VERSION) + 1}.0.0`;
  const { group, artifact = name?.split('/').at(-1), sdk = sameMajor, entry = 'src/index.ts', bundles = {} } = headrace;
  const manifest = {
    format: BUNDLE_FORMAT,
    group,
    artifact,
    version,
    sdk: rangeOf(sdk),
    bundles,
    imports: [],
    components: [],
  };
  if (manifest.sdk === undefined)
    throw new Error(`"headrace.sdk" cannot be "${sdk}": expected a range, such as "${sameMajor}"`);
  return {
    about: { name, version, description, license },
    entry,
    copied: bundleDependencies as string[],
    manifest: parseManifest(JSON.stringify({ headrace: manifest })),
  };
}

export function readProject(folder: string): Project {
  const file = join(folder, 'package.json');
  const text = readText(file);
  try {
    return parseProject(text);
  } catch (error) {
    throw new ExtensionError(`${file}: ${describeError(error)}`);
  }
}
