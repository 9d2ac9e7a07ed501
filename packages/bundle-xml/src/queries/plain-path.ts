import { ELEMENT, TEXT, type XmlNode } from './node.ts';

const NAME = String.raw`[A-Za-z_][\w.-]*`;
const STEP = String.raw`(?:${NAME}|\*)(?:\[[1-9]\d*\])?`;
/** After a `//`, a further element step could find nodes out of document order. */
const PLAIN_PATH = new RegExp(String.raw`^(?://(${STEP})|((?:/${STEP})+))(?:/(@${NAME}|text\(\)))?$`);

type Select = (node: XmlNode) => readonly XmlNode[];

const isNamed = (node: XmlNode, name: string): boolean =>
  node.nodeType === ELEMENT && (name === '*' || (node.localName === name && node.namespaceURI === null));

function childStep(step: string): Select {
  const [name, position] = step.split(/[[\]]/) as [string, string?];
  return ({ childNodes }) => {
    const named = childNodes.filter((child) => isNamed(child, name));
    return position === undefined ? named : named.slice(Number(position) - 1, Number(position));
  };
}

function descendants(node: XmlNode, name: string, found: XmlNode[]): XmlNode[] {
  for (const child of node.childNodes) {
    if (isNamed(child, name)) found.push(child);
    descendants(child, name, found);
  }
  return found;
}

/** Most paths are like `/order/line[2]/@sku` or `//total`, and need no query engine. Undefined for any other. */
export function compilePlainPath(text: string): Select | undefined {
  const [matched, anywhere, path = '', last] = PLAIN_PATH.exec(text.trim()) ?? [];
  if (matched === undefined || anywhere?.includes('[') || (anywhere && last === 'text()')) return undefined;
  const steps: Select[] = anywhere
    ? [(node) => descendants(node, anywhere, [])]
    : path.split('/').slice(1).map(childStep);
  if (last === 'text()') steps.push(({ childNodes }) => childNodes.filter(({ nodeType }) => nodeType === TEXT));
  else if (last) steps.push(({ attributes }) => attributes.filter(({ name }) => name === last.slice(1)));
  return (document) =>
    steps.reduce((nodes, step) => (nodes.length === 1 ? step(nodes[0]!) : nodes.flatMap(step)), [
      document,
    ] as readonly XmlNode[]);
}
