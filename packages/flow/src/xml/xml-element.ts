import type { Place } from '@headrace/sdk';
import { SaxesParser } from 'saxes';
import { unreadable } from '../read/unreadable.ts';

const MAX_XML_DEPTH = 300;

/** Just what NiFi's XML needs: elements that hold either text or other elements. */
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

/** Entities other than XML's own are refused, so nothing is fetched or expanded. */
export function parseXml(text: string, file: string): XmlElement {
  const parser = new SaxesParser();
  const open = [new XmlElement('', {}, { file })];
  let place: Place = { file };
  const addText = (content: string): void => {
    open.at(-1)!.content += content;
  };
  parser.on('opentagstart', ({ name }) => {
    place = { file, line: parser.line, column: Math.max(parser.column - name.length - 1, 1) };
    if (open.length > MAX_XML_DEPTH) throw unreadable(`The XML nests deeper than ${MAX_XML_DEPTH} levels.`, place);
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
    const at = { file, line: parser.line, column: Math.max(parser.column, 1) };
    throw unreadable(`This is not well-formed XML: ${fault}. Correct it, or export the flow again.`, at, error);
  });
  parser.write(text).close();
  return open[0]!.elements[0]!;
}
