import {
  DECLARATION,
  escapeAttribute,
  escapeText,
  isXmlSpace,
  NO_NAMESPACES,
  type Namespaces,
} from '@headrace/records/xml';
import { COMMENT, DOCUMENT, ELEMENT, INSTRUCTION, TEXT, type XmlNode } from './node.ts';

export interface OutputStyle {
  readonly method: 'xml' | 'html' | 'text';
  readonly indents: boolean;
  readonly omitsDeclaration: boolean;
}

const INDENT = '   ';
const LINE_LENGTH = 80;
const VOID_HTML = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i;

/** Writes a node in the layout that NiFi's output has. */
export function serialize(node: XmlNode, style: OutputStyle): string {
  if (style.method === 'text') return node.text;
  const declaration = style.omitsDeclaration || style.method === 'html' ? '' : DECLARATION;
  const nodes = node.nodeType === DOCUMENT ? node.childNodes : [node];
  const lineEnd = style.indents && nodes.some(({ nodeType }) => nodeType === ELEMENT) ? '\n' : '';
  const parts = nodes.map((each) => markup(each, NO_NAMESPACES, lineEnd, style));
  return (declaration && declaration + lineEnd) + parts.join(lineEnd) + (style.method === 'xml' ? lineEnd : '');
}

const isSpace = (node: XmlNode): boolean => node.nodeType === TEXT && isXmlSpace(node.data);

/** `margin` is the line break and indentation of the node itself; it is empty where spaces would change the text. */
function markup(node: XmlNode, outer: Namespaces, margin: string, style: OutputStyle): string {
  const { nodeType, nodeName, data } = node;
  if (nodeType === COMMENT) return `<!--${data}-->`;
  if (nodeType === INSTRUCTION) return `<?${nodeName}${data && ` ${data}`}?>`;
  if (nodeType !== ELEMENT) return escapeText(data);
  const scope = scopeOf(node, outer);
  const start = `<${nodeName}${attributesText(node, scope, outer, margin)}`;
  if (node.firstChild === null) {
    return style.method === 'xml' ? `${start}/>` : `${start}>${VOID_HTML.test(nodeName) ? '' : `</${nodeName}>`}`;
  }
  const children = margin === '' ? [] : node.childNodes.filter((child) => !isSpace(child));
  const keepsText =
    children.length === 0 ||
    children.some((child) => child.nodeType === TEXT) ||
    node.getAttribute('xml:space') === 'preserve';
  if (keepsText) {
    let text = `${start}>`;
    for (let child: XmlNode | null = node.firstChild; child; child = child.nextSibling)
      text += markup(child, scope, '', style);
    return `${text}</${nodeName}>`;
  }
  const inner = margin + INDENT;
  const before = ({ nodeType: type, previousSibling: space }: XmlNode): string =>
    type === ELEMENT ? inner : space && isSpace(space) ? space.data : '';
  return `${start}>${children.map((child) => before(child) + markup(child, scope, inner, style)).join('')}${margin}</${nodeName}>`;
}

/** With the declarations that `scope` adds to `outer`, and the space before each. */
function attributesText(element: XmlNode, scope: Namespaces, outer: Namespaces, margin: string): string {
  const written =
    scope === outer
      ? []
      : [...scope]
          .filter(([prefix, uri]) => uri !== (outer.get(prefix) ?? ''))
          .sort(([left], [right]) => (left < right ? -1 : 1))
          .map(([prefix, uri]) => `xmlns${prefix && `:${prefix}`}="${escapeAttribute(uri)}"`);
  for (const { name, value } of element.attributes) {
    if (name !== 'xmlns' && !name.startsWith('xmlns:'))
      written.push(`${name}="${escapeAttribute(value).replaceAll('&quot;', '&#34;')}"`);
  }
  if (written.length === 0) return '';
  const line = written.join(' ');
  const wraps = margin !== '' && line.length + written.length * 4 > LINE_LENGTH;
  return ` ${wraps ? written.join(margin + ' '.repeat(element.nodeName.length + 2)) : line}`;
}

/** A node that a query made knows only the namespaces that it uses. */
function scopeOf(element: XmlNode, outer: Namespaces): Namespaces {
  const usesNone = element.namespaces.size === 0 && element.namespaceURI === null && element.prefix === null;
  if (usesNone && !outer.get('') && element.attributes.every(({ prefix }) => prefix === null)) return outer;
  const scope = new Map([...outer, ...element.namespaces]).set(element.prefix ?? '', element.namespaceURI ?? '');
  for (const { prefix, localName, namespaceURI, value } of element.attributes) {
    if (prefix === 'xmlns') scope.set(localName, value);
    else if (prefix !== null && prefix !== 'xml') scope.set(prefix, namespaceURI!);
  }
  return scope;
}
