import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { readText } from '@headrace/config';
import { findNode, mergeNodes, parseYaml, type ConfigNode } from '@headrace/config/yaml';
import { UsageError } from '@headrace/engine';
import { compileTemplate } from '@headrace/expression';
import { parseDuration } from '@headrace/sdk';
import { parseClock } from './fixed-ambient.ts';
import {
  checked,
  fault,
  flag,
  isFlag,
  json,
  list,
  map,
  nullable,
  object,
  text,
  whole,
  type Reader,
} from './readers.ts';
import type { Body, Expectation, FlowTest, Suite, SuiteTest } from './spec.ts';

const FORMAT = 1;
const TEST_FILE = /\.test\.ya?ml$/i;

/** Every file in a folder and below, but for hidden ones and installed packages. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name)));
}

/** The files among `paths`, and each `*.test.yaml` in the folders among them. It is an error if there is none. */
export function findTestFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    if (!existsSync(path)) throw new UsageError(`There is no file or folder ${path}.`);
    return statSync(path).isDirectory() ? filesUnder(path).filter((file) => TEST_FILE.test(file)) : path;
  });
  if (files.length === 0) throw new UsageError(`There is no *.test.yaml file in ${paths.join(' or ')}.`);
  return [...new Set(files)];
}

const withOneBody =
  <T extends Body>(read: Reader<T>): Reader<T> =>
  (node) => {
    const value = read(node);
    const given = ['content', 'file', 'json'].filter((key) => key in value);
    if (given.length > 1) throw fault(node, `has both ${given.join(' and ')}. Keep one.`);
    return value;
  };

type TestFile = Partial<FlowTest> & { readonly version?: number; readonly tests?: ConfigNode[] };

/** The readers for a test file in `folder`, where its relative paths start. */
function readersIn(folder: string): { file: Reader<TestFile>; test: Reader<Partial<SuiteTest>> } {
  const path: Reader<string> = (node) => {
    const found = isAbsolute(text(node)) ? text(node) : join(folder, text(node));
    if (!existsSync(found)) throw fault(node, `names ${found}, which does not exist.`);
    return found;
  };
  const expression = checked((source) => compileTemplate(source));
  const body = { content: text, file: path, json };
  const answer = withOneBody(
    object({ ...body, when: expression, times: whole, route: text, attributes: map(expression), error: text }),
  );
  const flowFile = {
    ...body,
    contains: text,
    matches: checked((source) => new RegExp(source)),
    records: json,
    attributes: map(nullable(text)),
    properties: map(nullable(text)),
  };
  const settings = {
    flow: (node: ConfigNode) => (/^https?:\/\//.test(text(node)) ? text(node) : path(node)),
    config: path,
    services: list(path),
    components: path,
    extensionDirectories: list(path),
    failurePorts: list(text),
    parameters: map(text),
    environment: map(text),
    systemProperties: map(text),
    set: map(map(text)),
    replace: map((node) => {
      const { type, properties } = object({ type: text, properties: map(nullable(text)) })(node);
      if (type === undefined) throw fault(node, 'needs a "type".');
      return { type, properties };
    }),
    real: list(text),
    mock: map(list(answer)),
    input: list(withOneBody(object({ ...body, to: text, attributes: map(text) }))),
    clock: checked(parseClock),
    seed: whole,
    timeout: checked(parseDuration),
  };
  const expectation: Reader<Expectation> = (node) => {
    if (node.kind === 'list') return list(withOneBody(object(flowFile)))(node);
    return node.kind === 'map' ? withOneBody(object({ ...flowFile, count: whole }))(node) : whole(node);
  };
  return {
    file: object({ version: whole, ...settings, tests: list((node) => node) }),
    test: object({
      name: text,
      ...settings,
      expect: map(expectation),
      rollback: (node) => (isFlag(node) ? flag(node) : text(node)),
      snapshot: flag,
    }),
  };
}

/** Throws a `ConfigurationError` that gives line and column. What stands beside `tests` holds for each of them. */
export function readSuite(file: string): Suite {
  const root = parseYaml(readText(file), file);
  const read = readersIn(dirname(file));
  if (root.kind !== 'map' || !root.members.has('tests')) throw fault(root, 'is not a test file: it has no "tests".');
  const { version, tests: nodes = [], ...shared } = read.file(root);
  if (version !== FORMAT)
    throw fault(
      findNode(root, 'version') ?? root,
      `must say "version: ${FORMAT}", the format that this Headrace reads.`,
    );
  if (nodes.length === 0) throw fault(root, 'holds no test.');

  const names = new Set<string>();
  const tests = nodes.map((node): SuiteTest => {
    const own = read.test(node);
    const { name, flow = shared.flow, expect = {}, rollback, snapshot } = own;
    if (name === undefined) throw fault(node, 'needs a "name".');
    if (names.has(name)) throw fault(node, `has the name of an earlier test, "${name}".`);
    if (flow === undefined) throw fault(node, 'needs a "flow", here or at the top of the file.');
    if (Object.keys(expect).length === 0 && !rollback && !snapshot)
      throw fault(node, 'checks nothing. Give it "expect", "rollback" or "snapshot".');
    names.add(name);
    const merged = ['parameters', 'environment', 'systemProperties', 'replace', 'mock'] as const;
    const maps = Object.fromEntries(merged.map((key) => [key, { ...shared[key], ...own[key] }]));
    const [ownSet, sharedSet] = [findNode(node, 'set'), findNode(root, 'set')];
    const set = ownSet ? map(map(text))(mergeNodes(ownSet, sharedSet)) : shared.set;
    return { ...shared, ...own, ...maps, set, name, flow, place: node.place };
  });
  return { file, tests };
}
