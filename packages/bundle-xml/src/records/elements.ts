import { inHashOrder } from '@headrace/expression';
import { isXmlSpace, XmlScanner } from '@headrace/records/xml';
import type { Content } from '@headrace/sdk';

/** An element or an attribute, without its namespace. */
export interface Element {
  readonly name: string;
  readonly text: string;
  /** Attributes first. Undefined if it has none of either. */
  readonly children: readonly Element[] | undefined;
  /** Set for an attribute: its name without the prefix that the flow adds. */
  readonly attribute: string | undefined;
}

export interface ElementSettings {
  readonly isArray: boolean;
  /** Undefined if attributes are left out. */
  readonly attributePrefix: string | undefined;
}

const BATCH_SIZE = 512;

/** The elements that are records, in batches. */
export function* recordElements(
  content: Content,
  { isArray, attributePrefix }: ElementSettings,
): Generator<Element[], void> {
  const scanner = new XmlScanner(content);
  let batch: Element[] = [];
  for (let token; (token = scanner.next());) {
    if (token !== 'start' || (isArray && scanner.depth === 1)) continue;
    if (batch.push(readElement(scanner, attributePrefix)) < BATCH_SIZE) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

function readElement(scanner: XmlScanner, prefix: string | undefined): Element {
  const name = scanner.name.local;
  let children = prefix === undefined || scanner.attributes.length === 0 ? undefined : attributesOf(scanner, prefix);
  let text = scanner.leafText();
  if (text === undefined) {
    text = '';
    let hasElements = false;
    for (let token; (token = scanner.next()) !== 'end';) {
      if (token === 'text' && !(hasElements && isXmlSpace(scanner.text))) text += scanner.text;
      if (token !== 'start') continue;
      if (!hasElements && isXmlSpace(text)) text = '';
      hasElements = true;
      (children ??= []).push(readElement(scanner, prefix));
    }
  }
  return { name, text, children, attribute: undefined };
}

function attributesOf({ attributes }: XmlScanner, prefix: string): Element[] | undefined {
  const found: Element[] = [];
  for (const { name, value } of attributes) {
    if (name.declares === undefined)
      found.push({ name: prefix + name.local, text: value, children: undefined, attribute: name.local });
  }
  return found.length > 0 ? found : undefined;
}

/** NiFi meets attributes in the order of a hash map, and so lists their fields. */
export function inNifiOrder(children: readonly Element[]): Element[] {
  const order = inHashOrder(children.flatMap(({ attribute }) => attribute ?? []));
  const rank = ({ attribute }: Element): number => (attribute === undefined ? order.length : order.indexOf(attribute));
  return children.toSorted((left, right) => rank(left) - rank(right));
}
