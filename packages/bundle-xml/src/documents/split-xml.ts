import { runTask, type Task } from '@headrace/records';
import { characterReference, DECLARATION, escapeAttribute, XmlScanner, type Namespaces } from '@headrace/records/xml';
import {
  defineProcessor,
  property,
  type ContentLike,
  type ContentWriter,
  type FlowFile,
  type Routes,
} from '@headrace/sdk';
import { FRAGMENT_ATTRIBUTES, Fragments, INDEX_NAME } from '@headrace/sdk/splitting';
import { checkXml } from './well-formed.ts';

const LONGEST_IN_MEMORY = 1024 * 1024;
const SPLITS_PER_YIELD = 64;

const IN_TEXT = /[&<>"'\r]/g;
const IN_ATTRIBUTE = /[&<>"'\r\n\t]/g;

/** Quicker than `replace` with a function. */
function escaped(text: string, special: RegExp): string {
  let result = '';
  let from = 0;
  for (; special.test(text); from = special.lastIndex) {
    const at = special.lastIndex - 1;
    result += text.slice(from, at) + characterReference(text[at]!);
  }
  return from === 0 ? text : result + text.slice(from);
}

const declarations = (namespaces: Namespaces): string =>
  [...namespaces]
    .map(([prefix, uri]) => ` xmlns${prefix && `:${prefix}`}="${escapeAttribute(uri)}"`)
    .sort((left, right) => (left.split('=')[0]! < right.split('=')[0]! ? -1 : 1))
    .join('');

/** The outermost element of a split declares every namespace in scope. */
function startTag({ name, attributes, namespaces }: XmlScanner, isOutermost: boolean): string {
  if (attributes.length === 0 && (!isOutermost || namespaces.size === 0)) return name.startTag;
  let tag = `<${name.qualified}`;
  for (const { name: each, value } of attributes) {
    if (!isOutermost || each.declares === undefined) tag += ` ${each.qualified}="${escaped(value, IN_ATTRIBUTE)}"`;
  }
  return `${tag}${isOutermost && namespaces.size > 0 ? declarations(namespaces) : ''}>`;
}

/** The element that has just started, as a document. */
function takeElement(scanner: XmlScanner, newContent: () => ContentWriter): ContentLike {
  const { depth } = scanner;
  let text = DECLARATION + startTag(scanner, true);
  let out: ContentWriter | undefined;
  while (scanner.depth >= depth) {
    const token = scanner.next();
    if (token === 'start') {
      text += startTag(scanner, false);
      const leaf = scanner.leafText();
      if (leaf !== undefined) text += escaped(leaf, IN_TEXT) + scanner.name.endTag;
    } else if (token === 'end') text += scanner.name.endTag;
    else if (token === 'text') text += escaped(scanner.text, IN_TEXT);
    if (text.length < LONGEST_IN_MEMORY) continue;
    (out ??= newContent()).writeText(text);
    text = '';
  }
  out?.writeText(text);
  return out?.finish() ?? text;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SplitXml',
  summary: 'Splits an XML document into one for each element at a depth.',
  details: 'As in NiFi, comments and processing instructions are left out, and a document with a DOCTYPE fails.',
  differences: ['A namespace that is declared inside a split stays declared. NiFi drops the declaration.'],
  properties: {
    depth: property.integer('Split Depth', {
      description: "1 for the root's children, 2 for theirs, and so on.",
      default: '1',
      min: 1,
    }),
  },
  relationships: ['split', 'original', 'failure'],
  writes: { ...FRAGMENT_ATTRIBUTES, 'fragment.index': "The piece's position, from 0." },
  create({ depth }, context) {
    const newContent = (): ContentWriter => context.newContent();

    function* split(flowFile: FlowFile, to: Routes<'split' | 'original' | 'failure'>): Task {
      let count: number;
      try {
        // No split may leave before the whole document is known to be sound.
        count = yield* checkXml(flowFile.content, 'refuse', depth);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const fragments = new Fragments(flowFile, () => count);
      const scanner = new XmlScanner(flowFile.content);
      for (let index = 0; index < count;) {
        if (scanner.next() !== 'start' || scanner.depth <= depth) continue;
        to.split(fragments.parent.child(takeElement(scanner, newContent), INDEX_NAME, [index]));
        if (++index % SPLITS_PER_YIELD === 0) yield;
      }
      to.original(fragments.finish(count));
    }

    return (flowFile, to) => runTask(split(flowFile, to));
  },
});
