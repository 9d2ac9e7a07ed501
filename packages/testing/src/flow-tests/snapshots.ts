import { existsSync, writeFileSync } from 'node:fs';
import { readText } from '@headrace/config';
import { ConfigurationError, redact } from '@headrace/sdk';
import { parseDocument, stringify } from 'yaml';
import type { Attributes } from '../run-chain.ts';
import { indent, isText, masked } from '../sandbox/text.ts';
import type { Arrival } from './recording.ts';
import type { FlowRun } from './run-flow.ts';
import type { Suite } from './spec.ts';
import { textDiff } from './text-diff.ts';

const FORMAT = 1;
/** These depend on the real clock, or on how many FlowFiles came before. */
const VOLATILE = /^(uuid|merge\.bin\.age|.*\.(duration|executiontime|fetchtime))$/;
const COUNTED_UUID = /00000000-0000-4000-8000-\d{12}/g;

const toYaml = (value: unknown): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });

const stable = (values: Attributes = {}): Attributes | undefined => {
  const kept = Object.entries(masked(values)).filter(([name]) => !VOLATILE.test(name));
  return kept.length > 0 ? Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
};

const entryFor = ({ attributes, properties, bytes, content }: Arrival): object => ({
  properties: stable(properties),
  attributes: stable(attributes),
  ...(isText(bytes) ? { content: redact(content) } : { contentBase64: bytes.toString('base64') }),
});

/** UUIDs are numbered as they appear, so that one more FlowFile within the flow does not change them all. */
function snapshotOf({ ends }: FlowRun): unknown {
  const places = Object.entries(ends).sort(([a], [b]) => (a < b ? -1 : 1));
  const numbers = new Map<string, number>();
  const text = JSON.stringify(Object.fromEntries(places.map(([place, arrivals]) => [place, arrivals.map(entryFor)])));
  return JSON.parse(
    text.replace(COUNTED_UUID, (uuid) => `(uuid ${numbers.get(uuid) ?? numbers.set(uuid, numbers.size + 1).size})`),
  );
}

/** The file beside a test file that holds what its flows gave when someone last looked. */
export class Snapshots {
  readonly file: string;
  private readonly suite: Suite;

  constructor(suite: Suite) {
    this.suite = suite;
    this.file = `${suite.file.replace(/\.ya?ml$/i, '')}.snap.yaml`;
  }

  differences(name: string, run: FlowRun): string[] {
    const stored = this.read().get(name);
    if (stored === undefined) return [`There is no snapshot yet. Write ${this.file} with --update, and read it.`];
    const [expected, actual] = [toYaml(stored), toYaml(snapshotOf(run))];
    if (expected === actual) return [];
    return [
      `The snapshot differs (- stored, + actual). If that is meant, run with --update.\n${indent(textDiff(expected, actual))}`,
    ];
  }

  /** Also drops the snapshots of tests that are gone. Returns whether this test's has changed. */
  update(name: string, run: FlowRun): boolean {
    const stored = this.read();
    const snapshot = snapshotOf(run);
    const hasChanged = !stored.has(name) || toYaml(stored.get(name)) !== toYaml(snapshot);
    stored.set(name, snapshot);
    const kept = this.suite.tests.filter((test) => test.snapshot && stored.has(test.name));
    if (!hasChanged && kept.length === stored.size) return false;
    const tests = Object.fromEntries(kept.map((test) => [test.name, stored.get(test.name)]));
    writeFileSync(this.file, `# Written by headrace test --update.\n${toYaml({ version: FORMAT, tests })}`);
    return hasChanged;
  }

  private read(): Map<string, unknown> {
    if (!existsSync(this.file)) return new Map();
    const document = parseDocument(readText(this.file));
    const { version, tests = {} } = (document.errors.length > 0 ? {} : (document.toJS() ?? {})) as {
      version?: unknown;
      tests?: object;
    };
    if (version === FORMAT) return new Map(Object.entries(tests));
    const message = `This is not a snapshot file of format ${FORMAT}. Restore it, or delete it and run with --update.`;
    throw ConfigurationError.of('invalid-configuration', message, { file: this.file });
  }
}
