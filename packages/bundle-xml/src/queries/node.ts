import { NO_NAMESPACES, XmlScanner, type DoctypePolicy, type Namespaces } from '@headrace/records/xml';
import type { Codec, Content } from '@headrace/sdk';

export const [ELEMENT, ATTRIBUTE, TEXT, INSTRUCTION, COMMENT, DOCUMENT] = [1, 2, 3, 7, 8, 9];

const XML_NAMESPACE = 'http://www.w3.org/XML/1998/namespace';

/** As much of a DOM node as the query engine needs, which is several times as quick to build as a whole one. */
export class XmlNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly localName: string;
  readonly prefix: string | null;
  readonly namespaceURI: string | null;
  data: string;
  readonly attributes: XmlNode[] = [];
  readonly childNodes: XmlNode[] = [];
  /** Those in scope, for an element that was read. */
  namespaces: Namespaces = NO_NAMESPACES;
  parentNode: XmlNode | null = null;
  previousSibling: XmlNode | null = null;
  nextSibling: XmlNode | null = null;

  constructor(type: number, name = '', data = '', namespace?: string | null) {
    const colon = name.indexOf(':');
    this.nodeType = type;
    this.nodeName = name;
    this.localName = colon < 0 ? name : name.slice(colon + 1);
    this.prefix = colon < 0 ? null : name.slice(0, colon);
    this.namespaceURI = this.prefix === 'xml' ? XML_NAMESPACE : namespace || null;
    this.data = data;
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

  get firstChild(): XmlNode | null {
    return this.childNodes[0] ?? null;
  }

  get lastChild(): XmlNode | null {
    return this.childNodes.at(-1) ?? null;
  }

  get ownerElement(): XmlNode | null {
    return this.parentNode;
  }

  /** XPath's string value. */
  get text(): string {
    if (this.nodeType !== ELEMENT && this.nodeType !== DOCUMENT) return this.data;
    let text = '';
    for (const child of this.childNodes) if (child.nodeType <= TEXT) text += child.text;
    return text;
  }

  getAttribute(name: string): string | null {
    return this.attributes.find(({ nodeName }) => nodeName === name)?.data ?? null;
  }

  setAttributeNS(namespace: string | null | undefined, name: string, value: string): void {
    const attribute = new XmlNode(ATTRIBUTE, name, value, namespace);
    attribute.parentNode = this;
    this.attributes.push(attribute);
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
    if (child.previousSibling) child.previousSibling.nextSibling = child;
    this.childNodes.push(child);
    return child;
  }
}

function parse(content: Content, doctype: DoctypePolicy): XmlNode {
  const scanner = new XmlScanner(content, doctype);
  let parent = new XmlNode(DOCUMENT);
  for (let token; (token = scanner.next());) {
    if (token === 'start') parent = parent.insertBefore(elementAt(scanner));
    else if (token === 'end') parent = parent.parentNode!;
    else if (token === 'comment') parent.insertBefore(new XmlNode(COMMENT, '', scanner.text));
    else if (token === 'instruction')
      parent.insertBefore(new XmlNode(INSTRUCTION, scanner.name.qualified, scanner.text));
    else if (scanner.text !== '') parent.insertBefore(new XmlNode(TEXT, '', scanner.text));
  }
  return parent;
}

function elementAt({ name, namespaces, attributes }: XmlScanner): XmlNode {
  const element = new XmlNode(ELEMENT, name.qualified, '', namespaces.get(name.prefix));
  element.namespaces = namespaces;
  for (const { name: each, value } of attributes) {
    if (each.declares === undefined)
      element.setAttributeNS(each.prefix && namespaces.get(each.prefix), each.qualified, value);
  }
  // As in NiFi's parser.
  element.attributes.sort((left, right) => (left.nodeName < right.nodeName ? -1 : 1));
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
