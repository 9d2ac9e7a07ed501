import { ELEMENT, TEXT, type XmlNode } from './node.ts';

const NAME = String.raw`[A-Za-z_][\w.-]*`;
/** Without what would end a step, or start a reference in XQuery. */
const LITERAL = String.raw`'[^'/[\]&\r]*'|"[^"/[\]&\r]*"`;
const CONDITION = String.raw`(?:local-name\(\)|@?${NAME}) *= *(?:${LITERAL})`;
const STEP = String.raw`(?:${NAME}|\*)(?:\[${CONDITION}\])*(?:\[[1-9]\d*\])?`;
/** After a `//`, a further element step could find nodes out of document order. */
const PLAIN_PATH = new RegExp(String.raw`^(?://(${STEP})|((?:/${STEP})+))(?:/(@${NAME}|text\(\)))?$`);

type Select = (node: XmlNode) => readonly XmlNode[];

const isNamed = (node: XmlNode, name: string): boolean =>
  node.nodeType === ELEMENT && (name === '*' || (node.localName === name && node.namespaceURI === null));

type Test = (node: XmlNode) => boolean;

function conditionTest(condition: string): Test {
  const [, subject = '', literal] = /^(.*?) *= *.(.*).$/s.exec(condition)!;
  if (subject === 'local-name()') return ({ localName }) => localName === literal;
  if (subject.startsWith('@')) return (node) => node.getAttribute(subject.slice(1)) === literal;
  return ({ childNodes }) => childNodes.some((child) => isNamed(child, subject) && child.text === literal);
}

function parseStep(step: string): { test: Test; position: number | undefined } {
  const [name, ...predicates] = step.split(/[[\]]+/).filter(Boolean);
  const position = /^\d/.test(predicates.at(-1) ?? '') ? Number(predicates.pop()) : undefined;
  const conditions = predicates.map(conditionTest);
  return { test: (node) => isNamed(node, name!) && conditions.every((holds) => holds(node)), position };
}

function childStep(step: string): Select {
  const { test, position } = parseStep(step);
  return ({ childNodes }) => {
    const found = childNodes.filter(test);
    return position === undefined ? found : found.slice(position - 1, position);
  };
}

function descendants(node: XmlNode, test: Test, found: XmlNode[]): XmlNode[] {
  for (const child of node.childNodes) {
    if (test(child)) found.push(child);
    descendants(child, test, found);
  }
  return found;
}

/** Most paths are like `/order/line[2]/@sku` or `//*[local-name()='total']`, and need no query engine. Undefined for any other. */
export function compilePlainPath(text: string): Select | undefined {
  const [matched, anywhere, path = '', last] = PLAIN_PATH.exec(text.trim()) ?? [];
  const deep = anywhere === undefined ? undefined : parseStep(anywhere);
  if (matched === undefined || deep?.position !== undefined || (deep && last === 'text()')) return undefined;
  const steps: Select[] = deep ? [(node) => descendants(node, deep.test, [])] : path.split('/').slice(1).map(childStep);
  if (last === 'text()') steps.push(({ childNodes }) => childNodes.filter(({ nodeType }) => nodeType === TEXT));
  else if (last) steps.push(({ attributes }) => attributes.filter(({ name }) => name === last.slice(1)));
  return (document) =>
    steps.reduce((nodes, step) => (nodes.length === 1 ? step(nodes[0]!) : nodes.flatMap(step)), [
      document,
    ] as readonly XmlNode[]);
}
