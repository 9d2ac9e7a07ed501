import { readFileSync, statSync } from 'node:fs';
import { UsageError } from '@headrace/engine';
import { filesUnder } from '@headrace/testing/flow-tests';

/** By the end of a file's name, what a flow has that the data and configuration beside it lack. */
const SIGNS: readonly (readonly [name: RegExp, text: RegExp])[] = [
  [/\.test\.(snap\.)?\w+$/i, /(?!)/],
  [/\.(json|snapshot)$/i, /"(flowContents|rootGroup|snapshotMetadata|processors)"/],
  [/\.xml$/i, /<(template|flowController)\b/],
  [/\.(json|xml)\.gz$/i, /^/],
  [/\.ya?ml$/i, /^(source|steps) *:/m],
  [/\.properties$/i, /nifi\.stateless\.(flow|registry)\./],
  [/\.[cm]?[jt]s$/i, /^(?=[^]*headrace\/pipeline)[^]*export default/],
];

/** A file's text as far as ASCII goes, whether it is saved as UTF-8 or UTF-16. Empty for a URL. */
export const roughText = (file: string): string =>
  statSync(file, { throwIfNoEntry: false })?.isFile()
    ? readFileSync(file, 'utf8').replace(/[\0\uFFFD\uFEFF]/g, '')
    : '';

/** The arguments, with the flows within each folder in its place. */
export function flowFiles(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    const files = filesUnder(path).filter((file) => SIGNS.find(([name]) => name.test(file))?.[1].test(roughText(file)));
    if (files.length === 0) throw new UsageError(`There is no flow in ${path}.`);
    return files;
  });
}
