const START = String.raw`A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\u{10000}-\u{effff}`;
const PART = String.raw`[${START}][\u0300-\u036f${START}\d.\xb7\u203f\u2040-]*`;
const NAME = new RegExp(`^${PART}(?::${PART})?$`, 'u');

const isXmlName = (text: string): boolean => NAME.test(text);

/** One object for each name in use, so that a tag can be recognized without being cut out of the text. */
export class XmlName {
  readonly qualified: string;
  readonly prefix: string;
  readonly local: string;
  readonly startTag: string;
  readonly endTag: string;
  /** The prefix that an attribute of this name declares, if it is a declaration. */
  readonly declares: string | undefined;
  /** The element that started next, the last time. */
  follower: XmlName | undefined = undefined;
  /** The attribute that came next in a tag, the last time. */
  nextAttribute: XmlName | undefined = undefined;

  constructor(qualified: string) {
    const colon = qualified.indexOf(':');
    this.qualified = qualified;
    this.prefix = qualified.slice(0, Math.max(colon, 0));
    this.local = qualified.slice(colon + 1);
    this.startTag = copied(`<${qualified}>`);
    this.endTag = copied(`</${qualified}>`);
    this.declares = qualified === 'xmlns' ? '' : this.prefix === 'xmlns' ? this.local : undefined;
  }
}

/** A flat string of its own: a slice would keep all the text that it was cut from in memory. */
const copied = (text: string): string => Buffer.from(text).toString();

const MOST_NAMES = 10_000;
const known = new Map<string, XmlName>();

/** Undefined if the text is not a name. */
export function xmlName(text: string): XmlName | undefined {
  let name = known.get(text);
  if (name === undefined && isXmlName(text)) {
    if (known.size >= MOST_NAMES) {
      for (const each of known.values()) each.follower = each.nextAttribute = undefined;
      known.clear();
    }
    name = new XmlName(copied(text));
    known.set(name.qualified, name);
  }
  return name;
}
