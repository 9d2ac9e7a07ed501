import {
  NO_NAMESPACES,
  XmlName,
  xmlName,
  XmlScanner,
  type DoctypePolicy,
  type Namespaces,
} from '@headrace/records/xml';
import type { Codec, Content } from '@headrace/sdk';

export const [ELEMENT, ATTRIBUTE, TEXT, INSTRUCTION, COMMENT, DOCUMENT] = [1, 2, 3, 7, 8, 9];

const XML_NAMESPACE = 'http://www.w3.org/XML/1998/namespace';

const NO_NODES: readonly XmlNode[] = [];

/** A node, or the text of any other value. */
export type Item = XmlNode | string;

export const NO_NAME = new XmlName('');

/** For a node that a query makes, whose name only the engine checks. */
export const nodeNamed = (name: string): XmlName => xmlName(name) ?? new XmlName(name);

/** As much of a DOM node as the query engine needs, which is several times as quick to build as a whole one. */
export class XmlNode {
  readonly nodeType: number;
  readonly namespaceURI: string | null;
  data: string;
  attributes = NO_NODES;
  /** Those in scope, for an element that was read. */
  namespaces: Namespaces = NO_NAMESPACES;
  /** Rises in document order, for a node that was read. The attributes of an element share one number. */
  order = 0;
  parentNode: XmlNode | null = null;
  previousSibling: XmlNode | null = null;
  nextSibling: XmlNode | null = null;
  firstChild: XmlNode | null = null;
  lastChild: XmlNode | null = null;
  private readonly parts: XmlName;

  constructor(type: number, name = NO_NAME, data = '', namespace?: string | null) {
    this.nodeType = type;
    this.parts = name;
    this.namespaceURI = name.prefix === 'xml' ? XML_NAMESPACE : namespace || null;
    this.data = data;
  }

  get nodeName(): string {
    return this.parts.qualified;
  }

  get localName(): string {
    return this.parts.local;
  }

  get prefix(): string | null {
    return this.parts.prefix || null;
  }

  get name(): string {
    return this.nodeName;
  }

  get target(): string {
    return this.nodeName;
  }

  get value(): string {
    return this.data;
  }

  set value(text: string) {
    this.data = text;
  }

  /** A new array each time. */
  get childNodes(): XmlNode[] {
    const children = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  get ownerElement(): XmlNode | null {
    return this.parentNode;
  }

  /** XPath's string value. */
  get text(): string {
    if (this.nodeType !== ELEMENT && this.nodeType !== DOCUMENT) return this.data;
    let text = '';
    for (let child = this.firstChild; child; child = child.nextSibling) if (child.nodeType <= TEXT) text += child.text;
    return text;
  }

  getAttribute(name: string): string | null {
    return this.attributes.find(({ nodeName }) => nodeName === name)?.data ?? null;
  }

  setAttributeNS(namespace: string | null | undefined, name: string, value: string): void {
    const attribute = new XmlNode(ATTRIBUTE, nodeNamed(name), value, namespace);
    attribute.parentNode = this;
    this.attributes = [...this.attributes, attribute];
  }

  /** Adjacent texts are joined as they are added. */
  normalize(): void {}

  /** Documents are built front to back, so this only ever appends. */
  insertBefore(child: XmlNode): XmlNode {
    const last = this.lastChild;
    if (child.nodeType === TEXT && last?.nodeType === TEXT) {
      last.data += child.data;
      return last;
    }
    child.parentNode = this;
    child.previousSibling = last;
    if (last) last.nextSibling = child;
    else this.firstChild = child;
    return (this.lastChild = child);
  }
}

function parse(content: Content, doctype: DoctypePolicy): XmlNode {
  const scanner = new XmlScanner(content, doctype);
  let parent = new XmlNode(DOCUMENT);
  // A token takes three numbers: for an element, its attributes and its only text.
  for (let token, order = 3; (token = scanner.next()); order += 3) {
    if (token === 'start') {
      const element = parent.insertBefore(elementAt(scanner, order));
      const leaf = scanner.leafText();
      if (leaf === undefined) parent = element;
      else if (leaf !== '') element.insertBefore(new XmlNode(TEXT, NO_NAME, leaf)).order = order + 2;
    } else if (token === 'end') parent = parent.parentNode!;
    else if (token === 'comment') parent.insertBefore(new XmlNode(COMMENT, NO_NAME, scanner.text)).order = order;
    else if (token === 'instruction')
      parent.insertBefore(new XmlNode(INSTRUCTION, scanner.name, scanner.text)).order = order;
    else if (scanner.text !== '') parent.insertBefore(new XmlNode(TEXT, NO_NAME, scanner.text)).order = order;
  }
  return parent;
}

function elementAt({ name, namespaces, attributes }: XmlScanner, order: number): XmlNode {
  const element = new XmlNode(ELEMENT, name, '', namespaces.size > 0 ? namespaces.get(name.prefix) : null);
  element.namespaces = namespaces;
  element.order = order;
  if (attributes.length === 0) return element;
  const nodes: XmlNode[] = [];
  for (const { name: each, value } of attributes) {
    if (each.declares !== undefined) continue;
    const attribute = new XmlNode(ATTRIBUTE, each, value, each.prefix && namespaces.get(each.prefix));
    attribute.parentNode = element;
    attribute.order = order + 1;
    nodes.push(attribute);
  }
  // As in NiFi's parser.
  element.attributes =
    nodes.length > 1 ? nodes.sort((left, right) => (left.nodeName < right.nodeName ? -1 : 1)) : nodes;
  return element;
}

/** For `content.as(…)`, so that steps in a row parse a document once. */
const codecFor = (doctype: DoctypePolicy): Codec<XmlNode> => ({
  parse: (content) => parse(content, doctype),
  format() {
    throw new Error('A parsed document is never stored as content.');
  },
});

export const documentCodecs = { refuse: codecFor('refuse'), skip: codecFor('skip'), read: codecFor('read') };
