import { type Item, type XmlNode } from '../node.ts';
import { asBoolean, asNodes, combined, leaveToEngine, mapped, type Expression, type Run } from './expression.ts';

export type NodeTest = (node: XmlNode) => boolean;

export interface Predicate {
  readonly expression: Expression;
  readonly readsNode: boolean;
  readonly readsPosition: boolean;
}

export interface Step {
  readonly axis: string;
  readonly test: NodeTest;
  readonly predicates: readonly Predicate[];
}

/** Adds the nodes that pass the test, nearest first. It may stop once there are `enough`. */
type Axis = (from: XmlNode, test: NodeTest, found: XmlNode[], enough: number) => void;

/** From each of many siblings, a walk over all the others takes quadratic time. The engine can often stop early. */
const MOST_SIBLINGS = 1000;

const child: Axis = (from, test, found, enough) => {
  for (let node = from.firstChild; node && found.length < enough; node = node.nextSibling)
    if (test(node)) found.push(node);
};

const descendant: Axis = (from, test, found, enough) => {
  for (let node = from.firstChild; node && found.length < enough; node = node.nextSibling) {
    if (test(node)) found.push(node);
    if (node.firstChild) descendant(node, test, found, enough);
  }
};

const ancestor: Axis = (from, test, found) => {
  for (let node = from.parentNode; node; node = node.parentNode) if (test(node)) found.push(node);
};

const self: Axis = (from, test, found) => {
  if (test(from)) found.push(from);
};

const orSelf =
  (axis: Axis): Axis =>
  (from, test, found, enough) => {
    self(from, test, found, enough);
    axis(from, test, found, enough);
  };

const siblings =
  (side: 'nextSibling' | 'previousSibling'): Axis =>
  (from, test, found, enough) => {
    for (let node = from[side]; node && found.length < enough; node = node[side])
      if (test(node) && found.push(node) > MOST_SIBLINGS) leaveToEngine();
  };

const AXES = new Map<string, Axis>([
  ['child', child],
  ['descendant', descendant],
  ['descendant-or-self', orSelf(descendant)],
  ['attribute', (from, test, found) => from.attributes.forEach((node) => self(node, test, found, Infinity))],
  ['self', self],
  ['parent', (from, test, found) => from.parentNode && self(from.parentNode, test, found, Infinity)],
  ['ancestor', ancestor],
  ['ancestor-or-self', orSelf(ancestor)],
  ['following-sibling', siblings('nextSibling')],
  ['preceding-sibling', siblings('previousSibling')],
]);

export const anyNode: NodeTest = () => true;

/** A part that is undefined matches anything. */
export function nameTest(nodeType: number, namespace: string | null | undefined, local: string | undefined): NodeTest {
  return (node) =>
    node.nodeType === nodeType &&
    (local === undefined || node.localName === local) &&
    (namespace === undefined || node.namespaceURI === namespace);
}

function compareOrder(left: XmlNode, right: XmlNode): number {
  if (left.order !== right.order || left === right) return left.order - right.order;
  // Two attributes of an element. With prefixes, the engine's order is its own.
  if (left.prefix !== null || right.prefix !== null) return leaveToEngine();
  return left.localName < right.localName ? -1 : 1;
}

function inDocumentOrder(nodes: readonly XmlNode[]): readonly XmlNode[] {
  for (let index = 1; index < nodes.length; index++)
    if (compareOrder(nodes[index - 1]!, nodes[index]!) >= 0) return [...new Set(nodes)].sort(compareOrder);
  return nodes;
}

type Filter = <T extends Item>(items: readonly T[], outer: XmlNode) => readonly T[];

function filterFor({ expression }: Predicate): Filter {
  const { type, run, literal } = expression;
  if (typeof literal === 'number' && Number.isInteger(literal) && literal > 0)
    return (items) => items.slice(literal - 1, literal);
  const holds: Run<boolean> =
    type === 'number' ? (node, position, size) => run(node, position, size) === position : asBoolean(expression);
  return (items, outer) =>
    items.filter((item, index) => holds(typeof item === 'string' ? outer : item, index + 1, items.length));
}

/** A predicate on a whole sequence, as in `(//line)[1]`. */
export function filtered({ type, run }: Expression, predicate: Predicate): Expression {
  const filter = filterFor(predicate);
  if (type === 'nodes') return { type, run: (node, position, size) => filter(run(node, position, size), node) };
  if (type !== 'items' || predicate.readsNode) return leaveToEngine();
  return { type, run: (node, position, size) => filter(run(node, position, size), node) };
}

/** The nodes that a step finds from each node of `origin`, or else from the context node. */
export function stepFrom(origin: Expression | undefined, { axis, test, predicates }: Step): Expression {
  const walk = AXES.get(axis) ?? leaveToEngine();
  const filters = predicates.map(filterFor);
  const first = predicates[0]?.expression.literal;
  const enough = typeof first === 'number' ? first : Infinity;

  function collect(from: XmlNode, found: XmlNode[]): XmlNode[] {
    if (filters.length === 0) {
      walk(from, test, found, Infinity);
      return found;
    }
    const candidates: XmlNode[] = [];
    walk(from, test, candidates, enough);
    let kept: readonly XmlNode[] = candidates;
    for (const filter of filters) kept = filter(kept, from);
    for (const node of kept) found.push(node);
    return found;
  }

  if (origin === undefined) return { type: 'nodes', run: (node) => inDocumentOrder(collect(node, [])) };
  const run = mapped(asNodes(origin), (nodes) => {
    const found: XmlNode[] = [];
    for (const node of nodes) collect(node, found);
    return inDocumentOrder(found);
  });
  return { type: 'nodes', run };
}

/** A step after `//`. Unless it counts positions among siblings, one walk finds its nodes. */
export function stepFromAnyDepth(origin: Expression | undefined, step: Step): Expression {
  const counts = step.predicates.some(({ expression, readsPosition }) => readsPosition || expression.type === 'number');
  if (step.axis === 'child' && !counts) return stepFrom(origin, { ...step, axis: 'descendant' });
  return stepFrom(stepFrom(origin, { axis: 'descendant-or-self', test: anyNode, predicates: [] }), step);
}

/** A function as the last step, as in `/order/*[2]/name()`. */
export function textsFrom(origin: Expression, { type, run }: Expression): Expression {
  if (type !== 'string') return leaveToEngine();
  return {
    type: 'items',
    run: mapped(asNodes(origin), (nodes) => nodes.map((node, index) => run(node, index + 1, nodes.length))),
  };
}

export const union = (left: Expression, right: Expression): Expression => ({
  type: 'nodes',
  run: combined(asNodes(left), asNodes(right), (some, more) => inDocumentOrder([...some, ...more])),
});
