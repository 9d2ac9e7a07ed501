import { SaxesParser } from 'saxes';

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Element[];
  text: string;
}

/** The root of a small document that stands in a processor's settings. */
export function parseElements(xml: string, deepest = Infinity): Element {
  const open: Element[] = [{ name: '', attributes: {}, children: [], text: '' }];
  const addText = (text: string): void => void (open.at(-1)!.text += text);
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' };
    open.at(-1)!.children.push(element);
    if (open.push(element) > deepest) throw new Error(`its elements nest more than ${deepest} deep`);
  });
  parser.on('closetag', () => void open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.write(xml.trim()).close();
  return open[0]!.children[0]!;
}

export const childrenOf = (parent: Element, name: string): Element[] =>
  parent.children.filter((child) => child.name === name);
