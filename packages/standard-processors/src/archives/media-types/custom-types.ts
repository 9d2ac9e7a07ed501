import { compileRegex } from '@headrace/java-compat';
import { UnsupportedError } from '@headrace/sdk';
import { parseXml, type XmlElement } from '@headrace/sdk/xml';
import { globToRegExp, type MediaType } from './detector.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** The bytes that a `value` or `mask` stands for, a character for each. */
function bytesOf(text: string, type: string): string {
  const [, order, bits] = /^(big|little|host)(16|32)$/.exec(type) ?? [];
  if (bits !== undefined) {
    const bytes = Buffer.alloc(Number(bits) / 8);
    bytes.writeUIntBE(text.startsWith('0x') ? Number(text) : parseInt(text, 8), 0, bytes.length);
    return (order === 'big' ? bytes : bytes.reverse()).toString('latin1');
  }
  if (!['string', 'stringignorecase', 'byte'].includes(type)) {
    throw new UnsupportedError(`A match of the type "${type}" is not supported. Use string or regex.`);
  }
  if (text.startsWith('0x')) return Buffer.from(text.slice(2), 'hex').toString('latin1');
  return text.replace(/\\(?:x(\w\w)|([0-7]{1,3})|(.))/g, (_, hex?: string, octal?: string, other?: string) =>
    other ? (ESCAPES[other] ?? other) : String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal!, 8)),
  );
}

function compileValue({ attributes }: XmlElement): (head: string) => boolean {
  const { value = '', type = 'string', offset = '0', mask, minShouldMatch } = attributes;
  if (minShouldMatch !== undefined) throw new UnsupportedError('minShouldMatch is not supported. Nest the matches.');
  const [first = 0, last = first] = offset.split(':').map(Number);
  if (type === 'regex') {
    const regex = compileRegex(value);
    return (head) => (regex.exec(head.slice(first))?.index ?? Infinity) <= last - first;
  }
  const fold = (text: string): string => (type === 'stringignorecase' ? text.toLowerCase() : text);
  const wanted = fold(bytesOf(value, type));
  const bits = mask === undefined ? '' : bytesOf(mask, type);
  const agrees = (text: string, start: number): boolean =>
    wanted.split('').every((byte, at) => {
      const differing = byte.charCodeAt(0) ^ text.charCodeAt(start + at);
      return (differing & (at < bits.length ? bits.charCodeAt(at) : 0xff)) === 0;
    });
  return (head) => {
    const text = fold(head.slice(0, last + wanted.length));
    for (let start = first; start + wanted.length <= text.length; start++) if (agrees(text, start)) return true;
    return false;
  };
}

/** Matches side by side are alternatives; a nested one must fit as well as its parent. */
function compileMatches(parent: XmlElement): (head: string) => boolean {
  const alternatives = parent.children('match').map((match) => {
    const fits = compileValue(match);
    const nestedFit = match.elements.length > 0 ? compileMatches(match) : () => true;
    return (head: string) => fits(head) && nestedFit(head);
  });
  return (head) => alternatives.some((fits) => fits(head));
}

/** Reads Apache Tika's `mime-info` XML. */
export function parseCustomTypes(xml: string): MediaType[] {
  const root = parseXml(xml);
  if (root.name !== 'mime-info') throw new Error(`expected <mime-info>, not <${root.name}>`);
  return root.children('mime-type').map((element) => {
    const { type } = element.attributes;
    if (!type?.includes('/')) throw new Error('each <mime-type> needs a type, such as "application/x-example"');
    const globs = element.children('glob').map(({ attributes }) => attributes);
    return {
      name: type.trim().toLowerCase(),
      extension: globs.find(({ pattern = '' }) => /^\*\.[^*?[]+$/.test(pattern))?.pattern?.slice(1) ?? '',
      globs: globs.map(({ pattern = '', isregex }) =>
        isregex === 'true' ? new RegExp(`^(?:${pattern})$`) : globToRegExp(pattern),
      ),
      magics: element.children('magic').map((magic) => ({
        priority: Number(magic.attributes.priority ?? 50),
        test: compileMatches(magic),
      })),
      roots: element.children('root-XML').map(({ attributes }) => ({
        name: attributes.localName,
        namespace: attributes.namespaceURI,
      })),
      parent: element.children('sub-class-of')[0]?.attributes.type,
    };
  });
}
