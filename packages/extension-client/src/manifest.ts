import { describeError, type ComponentEntry } from '@headrace/sdk';
import own from '../package.json' with { type: 'json' };
import { isSafeName, parseCoordinates, type Coordinates } from './coordinates.ts';
import { ExtensionError } from './errors.ts';
import { isExact } from './versions.ts';

/** All of Headrace's packages are released together, with one version. */
export const SDK_VERSION: string = own.version;
export const BUNDLE_FORMAT = 1;
/** The bundle's code, within its archive's `package` folder: CommonJS that exports `components`. */
export const BUNDLE_MAIN = 'dist/index.cjs';

/** The `headrace` member of a packed bundle's package.json. */
export interface BundleManifest extends Coordinates {
  readonly format: number;
  /** The versions of the SDK that it runs on. */
  readonly sdk: string;
  /** The modules that it takes from the running Headrace. */
  readonly imports: readonly string[];
  /** The coordinates of the bundles that it depends on, by the name under which it imports each. */
  readonly bundles: Readonly<Record<string, string>>;
  readonly components: readonly Omit<ComponentEntry, 'load'>[];
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isName = (value: unknown): boolean => isText(value) && isSafeName(value);
const isListOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(test);

const CHECKS: Record<Exclude<keyof BundleManifest, 'format'>, (value: unknown) => boolean> = {
  group: isName,
  artifact: isName,
  version: (value) => isName(value) && isExact(value as string),
  sdk: isText,
  imports: (value) => isListOf(value, isText),
  bundles: (value) =>
    value instanceof Object && Object.values(value).every((text) => isText(text) && parseCoordinates(text)),
  components: (value) =>
    isListOf(value, (item) => {
      const { kind, type, formerly = [] } = (item ?? {}) as Partial<ComponentEntry>;
      return isText(kind) && isText(type) && isListOf(formerly, isText);
    }),
};

export function parseManifest(packageJson: string): BundleManifest {
  let manifest: Partial<BundleManifest> | undefined;
  try {
    manifest = (JSON.parse(packageJson) as { headrace?: Partial<BundleManifest> }).headrace;
  } catch (error) {
    throw new ExtensionError(`its package.json does not parse: ${describeError(error)}`);
  }
  if (manifest?.format === undefined) throw new ExtensionError('it was not made by `headrace bundle pack`');
  if (manifest.format !== BUNDLE_FORMAT)
    throw new ExtensionError(`it has format ${manifest.format}, and this Headrace reads format ${BUNDLE_FORMAT}`);
  for (const [key, isValid] of Object.entries(CHECKS)) {
    const value = manifest[key as keyof BundleManifest];
    if (!isValid(value)) throw new ExtensionError(`"headrace.${key}" cannot be ${JSON.stringify(value)}`);
  }
  return manifest as BundleManifest;
}
