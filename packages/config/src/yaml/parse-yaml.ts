import { ConfigurationError, type Place, type ProblemCode } from '@headrace/sdk';
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type Node,
  type YAMLMap,
} from 'yaml';
import { memberPath, type ConfigNode, type Written } from './config-node.ts';

const DEEPEST = 200;
/** Aliases can make a small file very large. */
const MOST_VALUES = 500_000;

const HINTS: Readonly<Record<string, string>> = {
  MULTIPLE_DOCS: 'The file holds several documents. Keep one.',
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  RESOURCE_EXHAUSTION: `It is nested more than ${DEEPEST} deep.`,
  TAG_RESOLVE_FAILED: 'A value that starts with "!" needs quotes.',
  BAD_SCALAR_START: 'A value that starts with a sign such as "@", "%" or "`" needs quotes.',
  BAD_DQ_ESCAPE: 'A backslash in double quotes starts an escape. Use single quotes.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around a value that holds ": ".',
  MULTILINE_IMPLICIT_KEY: 'This line needs a colon and an ordinary space after its key. A no-break space will not do.',
  UNEXPECTED_TOKEN: 'Check the indentation and the quotes. Within { } or [ ], a ${…} needs quotes.',
};

export interface YamlOptions {
  readonly isSecure?: boolean;
  readonly code?: ProblemCode;
}

/** In one walk, where the library walks the document for each alias. */
function resolveAliases(document: Document): Map<Node, Node | undefined> {
  const anchors = new Map<string, Node>();
  const anchored = new Map<Node, Node | undefined>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) anchored.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return anchored;
}

/** Throws a `ConfigurationError` that gives line and column, and never quotes the file, which may hold secrets. */
export function parseYaml(text: string, file: string, options: YamlOptions = {}): ConfigNode {
  const { isSecure, code = 'invalid-configuration' } = options;
  const lineCounter = new LineCounter();
  const source = text.replace(/\r(?!\n)/g, '\n');
  // The library's check for repeated keys takes quadratic time.
  const document = parseDocument(source, { lineCounter, prettyErrors: false, uniqueKeys: false });
  const placeAt = (offset = 0): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: line || 1, column: col || 1 };
  };
  const fault = (message: string, offset: number | undefined): Error =>
    ConfigurationError.of(code, `This is not valid YAML. ${message}`, placeAt(offset));

  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const fence = /^```/m.exec(source);
    if (fence) throw fault('This line is a Markdown code fence. Remove it.', fence.index);
    const general = `The fault is: ${error.code.toLowerCase().replaceAll('_', ' ')}. Check the indentation and quotes.`;
    throw fault(HINTS[error.code] ?? general, error.pos[0]);
  }

  let count = 0;
  let anchored: Map<Node, Node | undefined> | undefined;
  function convert(written: unknown, path: string, depth: number, keyPlace?: Place): ConfigNode {
    const offset = (written as Node | null)?.range?.[0];
    if (depth > DEEPEST) throw fault(`It is nested more than ${DEEPEST} deep.`, offset);
    if (++count > MOST_VALUES) throw fault(`It holds more than ${MOST_VALUES} values.`, offset);
    const node = isAlias(written) ? (anchored ??= resolveAliases(document)).get(written) : written;
    if (node === undefined) throw fault('An alias has no anchor. A value that starts with "*" needs quotes.', offset);
    const located = { path, place: placeAt(offset), keyPlace, isSecure };
    if (isMap(node)) return { ...located, kind: 'map', members: membersOf(node, path, depth + 1) };
    if (isSeq(node)) {
      const items = node.items.map((item, index) => convert(item, `${path}[${index}]`, depth + 1));
      return { ...located, kind: 'list', items };
    }
    if (!isScalar(node) || node.value === null) return { ...located, place: keyPlace ?? located.place, kind: 'empty' };
    const type = ['number', 'boolean'].includes(typeof node.value) ? (typeof node.value as Written['type']) : 'string';
    return { ...located, kind: 'written', type, text: node.source ?? '' };
  }

  function membersOf(map: YAMLMap, path: string, depth: number): Map<string, ConfigNode> {
    const members = new Map<string, ConfigNode>();
    const names = new Set<string>();
    for (const { key, value } of map.items) {
      if (!isScalar(key)) throw fault('A key must be plain text. Put quotes around it.', map.range?.[0]);
      const name = key.source ?? '';
      if (names.has(name)) throw fault('This key is there twice. Remove one.', key.range?.[0]);
      names.add(name);
      if (name !== '<<' || key.type !== 'PLAIN' || isScalar(value)) {
        members.set(name, convert(value, memberPath(path, name), depth, placeAt(key.range?.[0])));
        continue;
      }
      for (const included of isSeq(value) ? value.items : [value]) {
        const other = convert(included, path, depth);
        if (other.kind !== 'map') throw fault('"<<" takes a map.', key.range?.[0]);
        for (const [otherName, member] of other.members) if (!members.has(otherName)) members.set(otherName, member);
      }
    }
    return members;
  }

  return convert(document.contents, '', 0);
}
