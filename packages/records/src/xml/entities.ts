import { excerpt } from '../errors.ts';
import { NOT_XML } from './text.ts';

const PREDEFINED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));
const DECLARATION = /<!--[^]*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')/g;
const MOST_EXPANDED = 10_000_000;
const MOST_EXPANSIONS = 100_000;
const MAX_DEPTH = 20;

/** Replaces references. Only entities that stand for plain text within the document can be declared. */
export class Entities {
  private declared: Map<string, string> | undefined = undefined;
  private expanded = 0;
  private expansions = 0;

  declareFrom(doctype: string): void {
    this.declared ??= new Map();
    for (const [, name, double, single] of doctype.matchAll(DECLARATION)) {
      if (name !== undefined && !this.declared.has(name)) this.declared.set(name, double ?? single!);
    }
  }

  /** Throws an error that says what is wrong. */
  resolve(text: string, depth = 0): string {
    let result = '';
    let from = 0;
    for (let at; (at = text.indexOf('&', from)) >= 0;) {
      const end = text.indexOf(';', at);
      if (end < 0) throw new Error('An "&" must be written as "&amp;".');
      const name = text.slice(at + 1, end);
      result += text.slice(from, at) + (PREDEFINED.get(name) ?? this.valueOf(name, depth));
      from = end + 1;
    }
    return result + text.slice(from);
  }

  private valueOf(name: string, depth: number): string {
    if (/^#(?:\d+|x[\dA-Fa-f]+)$/.test(name)) {
      const code = Number(`0${name.slice(1)}`);
      const isScalar = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
      if (isScalar && !NOT_XML.test(String.fromCodePoint(code))) return String.fromCodePoint(code);
      throw new Error(`XML cannot hold the character &${name};.`);
    }
    const value = this.declared?.get(name);
    if (value === undefined)
      throw new Error(`The entity ${excerpt(name)} is not known. External entities are never loaded.`);
    if (value.includes('<')) throw new Error(`The entity ${excerpt(name)} holds markup, which is not supported.`);
    if ((this.expanded += value.length) > MOST_EXPANDED || ++this.expansions > MOST_EXPANSIONS || depth > MAX_DEPTH) {
      throw new Error('The entities expand to too much text.');
    }
    return this.resolve(value, depth + 1);
  }
}
