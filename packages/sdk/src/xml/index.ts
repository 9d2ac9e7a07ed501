import { SaxesParser } from 'saxes';
import type { Place } from '../problem.ts';

const MAX_XML_DEPTH = 300;

/** Just what the XML of flows and settings needs: elements that hold either text or other elements. */
export class XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly place: Place;
  readonly elements: XmlElement[] = [];
  /** Exact: not trimmed, and never taken for a number. */
  content = '';

  constructor(name: string, attributes: Readonly<Record<string, string>>, place: Place) {
    this.name = name;
    this.attributes = attributes;
    this.place = place;
  }

  child(name: string): XmlElement | undefined {
    return this.elements.find((element) => element.name === name);
  }

  children(...names: string[]): XmlElement[] {
    return this.elements.filter((element) => names.includes(element.name));
  }

  text(name: string): string | undefined {
    return this.child(name)?.content;
  }

  texts(...names: string[]): string[] {
    return this.children(...names).map((element) => element.content);
  }

  /** The text of each of these children, under the child's own name. */
  pick(...names: string[]): Record<string, string | undefined> {
    return Object.fromEntries(names.map((name) => [name, this.text(name)]));
  }
}

/** Makes the error for a fault, such as `unexpected close tag`. */
type Refusal = (fault: string, place: Place) => Error;

const located: Refusal = (fault, { line, column }) => new Error(`${line}:${column}: ${fault}`);

/** Entities other than XML's own are refused, so nothing is fetched or expanded. */
export function parseXml(text: string, file = '', refuse = located): XmlElement {
  const parser = new SaxesParser();
  const open = [new XmlElement('', {}, { file })];
  let place: Place = { file };
  const addText = (content: string): void => {
    open.at(-1)!.content += content;
  };
  parser.on('opentagstart', ({ name }) => {
    place = { file, line: parser.line, column: Math.max(parser.column - name.length - 1, 1) };
    if (open.length > MAX_XML_DEPTH) throw refuse(`it nests deeper than ${MAX_XML_DEPTH} levels`, place);
  });
  parser.on('opentag', ({ name, attributes }) => {
    const element = new XmlElement(name, attributes, place);
    open.at(-1)!.elements.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', (error) => {
    const fault = error.message.replace(/^\d+:\d+: |\.$/g, '');
    throw refuse(fault, { file, line: parser.line, column: Math.max(parser.column, 1) });
  });
  // Blank lines before the declaration are not XML, but editors leave them. Moved behind it, they keep lines true.
  parser.write(text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1')).close();
  return open[0]!.elements[0]!;
}
