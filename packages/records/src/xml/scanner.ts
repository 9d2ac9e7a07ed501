import { describeError, type Content } from '@headrace/sdk';
import { excerpt, MalformedRecordError } from '../errors.ts';
import { Entities } from './entities.ts';
import { xmlName, type XmlName } from './names.ts';
import { DECLARATION, hasAt, NOT_XML, xmlPieces } from './text.ts';

/** An empty element is a `start` and an `end`. */
export type XmlToken = 'start' | 'end' | 'text' | 'comment' | 'instruction';

export interface XmlAttribute {
  readonly name: XmlName;
  readonly value: string;
}

/** URIs by prefix; the default namespace has the empty one. */
export type Namespaces = ReadonlyMap<string, string>;

/** What to do with a DOCTYPE. `read` takes the entities that it declares as text. Nothing outside is ever loaded. */
export type DoctypePolicy = 'refuse' | 'skip' | 'read';

export const NO_NAMESPACES: Namespaces = new Map();

const NO_ATTRIBUTES: readonly XmlAttribute[] = [];
const MAX_DEPTH = 1000;
/** Up to this many, comparing each pair is quicker than making a set. */
const FEW_ATTRIBUTES = 12;
const LONGEST_TOKEN = 120 * 1024 * 1024;
/** Enough to tell which kind of markup starts. */
const LOOKAHEAD = 9;

const TAG_NAME = /<([^ \t\n<>/]*)/y;
const ATTRIBUTE = /[ \t\n]+([^ \t\n<>/=]+)[ \t\n]*=[ \t\n]*(?:"([^<"]*)"|'([^<']*)')/y;
const TAG_END = /[ \t\n]*(\/?)>/y;
const END_TAG = /<\/([^ \t\n<>]*)[ \t\n]*>/y;
const INSTRUCTION = /^([^ \t\n]+)(?:[ \t\n]+([^]*))?$/;
const DECLARED =
  /^version\s*=\s*(["'])1\.\d+\1(?:\s+encoding\s*=\s*(["'])[A-Za-z][\w.-]*\2)?(?:\s+standalone\s*=\s*(["'])(?:yes|no)\3)?\s*$/;
const LITERAL = `"[^"]*"|'[^']*'`;
const DOCTYPE = new RegExp(
  String.raw`<!DOCTYPE\s(?:[^>["']|${LITERAL})+(?:\[(?:<!--(?:[^-]|-(?!-))*-->|${LITERAL}|(?!<!--)[^\]"'])*\]\s*)?>`,
  'y',
);

export const isXmlSpace = (text: string): boolean => !/[^ \t\n\r]/.test(text);

function positionOf(mark: string, text: string, from: number): number {
  const found = text.indexOf(mark, from);
  return found < 0 ? text.length : found;
}

function hasRepeats(attributes: readonly XmlAttribute[]): boolean {
  const { length } = attributes;
  if (length > FEW_ATTRIBUTES) return new Set(attributes.map(({ name }) => name.qualified)).size < length;
  for (let index = 1; index < length; index++) {
    const { qualified } = attributes[index]!.name;
    for (let other = 0; other < index; other++) if (attributes[other]!.name.qualified === qualified) return true;
  }
  return false;
}

/** Reads XML of any size a token at a time, and throws where it is not well-formed. */
export class XmlScanner {
  /** Of the element that started or ended, or of the instruction. */
  name!: XmlName;
  /** With the namespace declarations. */
  attributes = NO_ATTRIBUTES;
  text = '';
  namespaces = NO_NAMESPACES;
  private readonly open: XmlName[] = [];
  private readonly scopes: Namespaces[] = [];
  private readonly content: Content;
  private readonly pieces: Iterator<string, void>;
  private readonly doctype: DoctypePolicy;
  private readonly entities = new Entities();
  private source = '';
  private at = 0;
  /** How much text came before `source`. */
  private offset = 0;
  /** Text that ends before both of these positions holds no `&` or `]]>`. */
  private nextReference = 0;
  private nextSectionEnd = 0;
  private isEmpty = false;
  private lastStarted: XmlName | undefined = undefined;

  constructor(content: Content, doctype: DoctypePolicy = 'skip') {
    this.content = content;
    this.pieces = xmlPieces(content);
    this.doctype = doctype;
  }

  /** How many elements are open. */
  get depth(): number {
    return this.open.length;
  }

  attribute(local: string): string | undefined {
    for (const { name, value } of this.attributes) if (name.local === local && name.prefix !== 'xmlns') return value;
    return undefined;
  }

  /** Undefined at the end. Text outside the root element is not reported. */
  next(): XmlToken | undefined {
    if (this.isEmpty) return this.close();
    for (;;) {
      while (this.source.length - this.at < LOOKAHEAD && this.refill());
      const { source, at } = this;
      if (at === source.length) return this.finish();
      let token: XmlToken | undefined;
      if (source.charCodeAt(at) !== 0x3c) token = this.characters();
      else if (source.charCodeAt(at + 1) === 0x2f) token = this.endTag();
      else if (source.charCodeAt(at + 1) === 0x21) token = this.special();
      else token = source.charCodeAt(at + 1) === 0x3f ? this.instruction() : this.startTag();
      if (token !== undefined) return token;
    }
  }

  /** A short cut after a `start`: if plain text and the end tag are at hand, it moves past both and gives the text. */
  leafText(): string | undefined {
    const { source, at } = this;
    if (this.isEmpty) return undefined;
    const end = source.indexOf('<', at);
    if (end < 0 || !hasAt(source, this.name.endTag, end)) return undefined;
    const text = this.textUntil(end);
    this.at = end + this.name.endTag.length;
    this.close();
    return text;
  }

  malformed(problem: string): MalformedRecordError {
    let [line, left] = [1, this.offset + this.at];
    for (const piece of xmlPieces(this.content)) {
      for (let at = piece.indexOf('\n'); at >= 0 && at < left; at = piece.indexOf('\n', at + 1)) line++;
      if ((left -= piece.length) <= 0) break;
    }
    return new MalformedRecordError(`Line ${line}: ${problem}`);
  }

  /** Keeps what is unread, and at least doubles it, so that a long token is not searched again and again. */
  private refill(): boolean {
    const parts = [this.source.slice(this.at)];
    const kept = parts[0]!.length;
    if (kept > LONGEST_TOKEN) throw this.malformed('A tag or a text is longer than 120 MB.');
    for (let added = 0, piece; added <= kept && (piece = this.pieces.next().value); added += piece.length)
      parts.push(piece);
    if (parts.length === 1) return false;
    this.offset += this.at;
    this.source = parts.join('');
    this.at = this.nextReference = this.nextSectionEnd = 0;
    const illegal = this.source.search(NOT_XML);
    if (illegal < 0) return true;
    this.at = illegal;
    throw this.malformed(`XML cannot hold the character ${excerpt(this.source[illegal]!)}.`);
  }

  /** Where the mark next stands, at least `skip` characters on; or -1. It may move `source`. */
  private find(mark: string, skip: number): number {
    do {
      const found = this.source.indexOf(mark, this.at + skip);
      if (found >= 0) return found;
    } while (this.refill());
    return -1;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private enclosed(opening: string, closing: string): string {
    const end = this.find(closing, opening.length);
    if (end < 0) throw this.malformed(`"${opening}" is never closed.`);
    const text = this.source.slice(this.at + opening.length, end);
    this.at = end + closing.length;
    return text;
  }

  private finish(): undefined {
    if (this.depth > 0) throw this.malformed(`${this.open.at(-1)!.startTag} is never closed.`);
    if (this.lastStarted === undefined) throw this.malformed('There is no XML element.');
    return undefined;
  }

  private characters(): XmlToken | undefined {
    const found = this.find('<', 0);
    const end = found < 0 ? this.source.length : found;
    if (this.depth === 0 && !isXmlSpace(this.source.slice(this.at, end))) {
      throw this.malformed(`${excerpt(this.source.slice(this.at, end).trim())} stands outside any XML element.`);
    }
    this.text = this.textUntil(end);
    this.at = end;
    return this.depth > 0 ? 'text' : undefined;
  }

  private textUntil(end: number): string {
    const { source, at } = this;
    const text = source.slice(at, end);
    if (end <= this.nextReference && end <= this.nextSectionEnd) return text;
    if (this.nextReference < end) this.nextReference = positionOf('&', source, end);
    if (this.nextSectionEnd < end) this.nextSectionEnd = positionOf(']]>', source, end);
    if (text.includes(']]>')) throw this.malformed('"]]>" must be written as "]]&gt;".');
    return this.resolved(text);
  }

  private resolved(text: string): string {
    try {
      return this.entities.resolve(text);
    } catch (error) {
      throw this.malformed(describeError(error));
    }
  }

  private named(text: string): XmlName {
    const name = xmlName(text);
    if (name === undefined) throw this.malformed(`${excerpt(text)} is not an XML name.`);
    return name;
  }

  private startTag(): XmlToken {
    const { lastStarted, depth } = this;
    if (depth === 0 && lastStarted) throw this.malformed('There is a second root element.');
    if (depth === MAX_DEPTH) throw this.malformed(`Elements nest more than ${MAX_DEPTH} deep.`);
    this.scopes.push(this.namespaces);
    this.attributes = NO_ATTRIBUTES;
    let name = lastStarted?.follower;
    if (name !== undefined && hasAt(this.source, name.startTag, this.at)) this.at += name.startTag.length;
    else name = this.otherTag(name);
    if (name.prefix !== '') this.checkBound(name);
    if (lastStarted) lastStarted.follower = name;
    this.open.push((this.name = this.lastStarted = name));
    return 'start';
  }

  /** One with attributes, or not of the expected name. */
  private otherTag(expected: XmlName | undefined): XmlName {
    // A tag cannot hold a "<", so all of it is at hand once the next one is.
    const next = this.find('<', 1);
    const { source } = this;
    const name = this.skipName(expected, 0x20) ?? this.named(this.match(TAG_NAME)![1]!);
    const attributes: XmlAttribute[] = [];
    for (let last = name, found; source.charCodeAt(this.at) <= 0x20; last = last.nextAttribute = found.name) {
      found = this.expectedAttribute(last.nextAttribute, next) ?? this.anyAttribute();
      if (found === undefined) break;
      attributes.push(found);
    }
    if (source.charCodeAt(this.at) === 0x3e) this.at++;
    else {
      const end = this.match(TAG_END);
      if (end === null) throw this.malformed(`The tag ${name.startTag} is not well-formed.`);
      this.isEmpty = end[1] === '/';
    }
    if (attributes.length > 0) this.accept(attributes);
    return name;
  }

  /** Moves past one character and the name, if that is there and `after` follows it. */
  private skipName(name: XmlName | undefined, after: number): XmlName | undefined {
    if (name === undefined) return undefined;
    const end = this.at + 1 + name.qualified.length;
    if (this.source.charCodeAt(end) !== after || !hasAt(this.source, name.qualified, this.at + 1)) return undefined;
    this.at = end;
    return name;
  }

  /** A short cut for ` name="value"`, in a tag that ends before `limit`. */
  private expectedAttribute(expected: XmlName | undefined, limit: number): XmlAttribute | undefined {
    const { source, at } = this;
    const name = this.skipName(expected, 0x3d);
    const from = this.at + 2;
    const end = name !== undefined && source.charCodeAt(from - 1) === 0x22 ? source.indexOf('"', from) : -1;
    if (end < 0 || end > limit) return void (this.at = at);
    this.at = end + 1;
    return { name: name!, value: this.attributeValue(source.slice(from, end)) };
  }

  private anyAttribute(): XmlAttribute | undefined {
    const found = this.match(ATTRIBUTE);
    if (found === null) return undefined;
    const value = this.attributeValue(found[2] ?? found[3]!);
    return { name: this.named(found[1]!), value };
  }

  private attributeValue(written: string): string {
    return /[&\t\n]/.test(written) ? this.resolved(written.replace(/[\t\n]/g, ' ')) : written;
  }

  private accept(attributes: readonly XmlAttribute[]): void {
    if (hasRepeats(attributes)) throw this.malformed('A tag has the same attribute twice.');
    let declared: Map<string, string> | undefined;
    for (const { name, value } of attributes) {
      if (name.declares !== undefined)
        this.namespaces = (declared ??= new Map(this.namespaces)).set(name.declares, value);
    }
    for (const { name } of attributes) if (name.prefix !== '' && name.prefix !== 'xmlns') this.checkBound(name);
    this.attributes = attributes;
  }

  private checkBound({ prefix }: XmlName): void {
    if (prefix !== 'xml' && !this.namespaces.get(prefix))
      throw this.malformed(`The prefix "${prefix}" is not declared.`);
  }

  private endTag(): XmlToken {
    const expected = this.open[this.open.length - 1];
    if (expected !== undefined && hasAt(this.source, expected.endTag, this.at)) {
      this.at += expected.endTag.length;
      return this.close();
    }
    this.find('>', 0);
    const found = this.match(END_TAG);
    if (expected !== undefined && found?.[1] === expected.qualified) return this.close();
    throw this.malformed(
      `Expected ${expected?.endTag ?? 'no end tag'}, but found ${excerpt(found?.[0] ?? this.source.slice(this.at))}.`,
    );
  }

  private close(): XmlToken {
    this.isEmpty = false;
    this.name = this.open.pop()!;
    this.namespaces = this.scopes.pop()!;
    return 'end';
  }

  private instruction(): XmlToken | undefined {
    const isFirst = this.offset + this.at === 0;
    if (isFirst && hasAt(this.source, DECLARATION, 0)) {
      this.at = DECLARATION.length;
      return undefined;
    }
    const [, target = '', data = ''] = INSTRUCTION.exec(this.enclosed('<?', '?>')) ?? [];
    if (target.toLowerCase() === 'xml') {
      if (isFirst && target === 'xml' && DECLARED.test(data)) return undefined;
      throw this.malformed(
        isFirst ? 'The XML declaration is not well-formed.' : 'The XML declaration must come first.',
      );
    }
    this.name = this.named(target);
    this.text = data;
    return 'instruction';
  }

  private special(): XmlToken | undefined {
    const { source, at } = this;
    if (source.startsWith('<!--', at)) {
      this.text = this.enclosed('<!--', '-->');
      if (/--|-$/.test(this.text)) throw this.malformed('A comment may not hold "--".');
      return 'comment';
    }
    if (source.startsWith('<![CDATA[', at) && this.depth > 0) {
      this.text = this.enclosed('<![CDATA[', ']]>');
      return 'text';
    }
    if (!source.startsWith('<!DOCTYPE', at) || this.lastStarted) throw this.malformed('This "<!" is out of place.');
    if (this.doctype === 'refuse') throw this.malformed('A DOCTYPE is not allowed here.');
    let found;
    while (!(found = this.match(DOCTYPE))) if (!this.refill()) throw this.malformed('The DOCTYPE is not well-formed.');
    if (this.doctype === 'read') this.entities.declareFrom(found[0]);
    return undefined;
  }
}
