import { TEXT, DOCUMENT, type Item, type XmlNode } from '../node.ts';
import { decimalText, doubleText, isPlainNumber } from '../values.ts';

/** Thrown, while compiling or running, for whatever is left to the engine. That includes every error. */
export const NEEDS_ENGINE = new Error('This needs the query engine.');

export function leaveToEngine(): never {
  throw NEEDS_ENGINE;
}

/** Its arguments are the context node, its position, and how many nodes it is one of. */
export type Run<T> = (node: XmlNode, position: number, size: number) => T;

interface Values {
  /** In document order, and each once. */
  nodes: readonly XmlNode[];
  /** Nodes and strings, in any order. */
  items: readonly Item[];
  string: string;
  number: number;
  boolean: boolean;
}

/** Types are known before a query runs, so that one with a type error is never compiled. */
export type Expression = {
  [Type in keyof Values]: {
    readonly type: Type;
    readonly run: Run<Values[Type]>;
    readonly literal?: Values[Type];
    /** For a number that may be a double, and not a decimal. It is asked only where the two are written differently. */
    readonly isDouble?: Run<boolean>;
  };
}[keyof Values];

export const mapped =
  <From, To>(run: Run<From>, convert: (value: From) => To): Run<To> =>
  (node, position, size) =>
    convert(run(node, position, size));

export const combined =
  <Left, Right, To>(left: Run<Left>, right: Run<Right>, combine: (left: Left, right: Right) => To): Run<To> =>
  (node, position, size) =>
    combine(left(node, position, size), right(node, position, size));

export const textOf = (item: Item): string => (typeof item === 'string' ? item : item.text);

export const atMostOne = <T>(items: readonly T[]): T | undefined => (items.length > 1 ? leaveToEngine() : items[0]);

export function parseNumber(text: string): number {
  return /^[ \t\n]*-?\d+(?:\.\d+)?[ \t\n]*$/.test(text) ? Number(text) : leaveToEngine();
}

/** The text of a comment or an instruction is a string, which is never taken as a number. */
export const numberOf = ({ nodeType, text }: XmlNode): number =>
  nodeType <= TEXT || nodeType === DOCUMENT ? parseNumber(text) : leaveToEngine();

/** The value of a node counts as a double. */
export const isDouble = (expression: Expression): Run<boolean> =>
  expression.isDouble ?? (() => expression.type === 'nodes');

const numberText =
  (run: Run<number>, asDouble: Run<boolean>): Run<string> =>
  (node, position, size) => {
    const value = run(node, position, size);
    if (isPlainNumber(value)) return String(value);
    return asDouble(node, position, size) ? doubleText(value) : decimalText(value);
  };

export const asNodes = (expression: Expression): Run<readonly XmlNode[]> =>
  expression.type === 'nodes' ? expression.run : leaveToEngine();

export function asItems({ type, run }: Expression): Run<readonly Item[]> {
  if (type === 'string') return mapped(run, (text) => [text]);
  return type === 'nodes' || type === 'items' ? run : leaveToEngine();
}

/** For a parameter that takes one string or none. */
export function asString(expression: Expression): Run<string> {
  if (expression.type === 'string') return expression.run;
  return mapped(asItems(expression), (items) => textOf(atMostOne(items) ?? ''));
}

/** What `string()` gives. */
export function asText(expression: Expression): Run<string> {
  if (expression.type === 'number') return numberText(expression.run, isDouble(expression));
  return expression.type === 'boolean' ? mapped(expression.run, String) : asString(expression);
}

/** For where numbers and booleans end as text. */
export const asOutput = (expression: Expression): Run<readonly Item[]> =>
  expression.type === 'nodes' || expression.type === 'items'
    ? expression.run
    : mapped(asText(expression), (text) => [text]);

export function asNumber(expression: Expression): Run<number> {
  if (expression.type === 'number') return expression.run;
  return mapped(asNodes(expression), (nodes) => numberOf(atMostOne(nodes) ?? leaveToEngine()));
}

export function asBoolean({ type, run }: Expression): Run<boolean> {
  if (type === 'nodes') return mapped(run, (nodes) => nodes.length > 0);
  if (type === 'items') return leaveToEngine();
  return type === 'boolean' ? run : mapped<unknown, boolean>(run, Boolean);
}
