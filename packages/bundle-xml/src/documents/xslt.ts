import { charsetNamed, utf8 } from '@headrace/java-compat';
import type { Content, ContentLike } from '@headrace/sdk';
import saxon from 'saxon-js';
import { documentCodecs, ELEMENT, type XmlNode } from '../queries/node.ts';
import { serialize } from '../queries/serialize.ts';
import { xmlEncoder } from '../records/write-xml.ts';

export type Stylesheet = (content: Content, parameters: Readonly<Record<string, string>>) => ContentLike;

export interface XsltSettings {
  readonly indents: boolean;
  readonly isSecure: boolean;
}

const XSLT = 'http://www.w3.org/1999/XSL/Transform';
const PLAIN = { method: 'xml', indents: false, omitsDeclaration: true } as const;

function* elementsOf(node: XmlNode): Generator<XmlNode, void> {
  if (node.nodeType === ELEMENT) yield node;
  for (const child of node.childNodes) yield* elementsOf(child);
}

const isXsl = (element: XmlNode, name: string): boolean => element.namespaceURI === XSLT && element.localName === name;

/** `baseUri` is what the stylesheet's includes are relative to. */
export function compileStylesheet(source: Content, baseUri: string, { indents, isSecure }: XsltSettings): Stylesheet {
  // The library is given documents that we have read and written again, so it never sees a DOCTYPE.
  const codec = documentCodecs[isSecure ? 'skip' : 'read'];
  const document = source.as(codec);
  const elements = [...elementsOf(document)];
  const text = serialize(document, PLAIN);
  if (
    isSecure &&
    (/saxonica\.com\/ns\/(?:interactiveXSLT|globalJS)/.test(text) ||
      elements.some((each) => isXsl(each, 'result-document')))
  ) {
    throw new Error('With Secure Processing, a stylesheet may not call JavaScript or use xsl:result-document.');
  }
  const compiled = saxon.compile(
    Object.assign(saxon.getPlatform().parseXmlFromString(text), { _saxonBaseUri: baseUri }),
  );
  const encoding = elements
    .find((each) => isXsl(each, 'output') && each.getAttribute('encoding'))
    ?.getAttribute('encoding');
  const charset = encoding ? charsetNamed(encoding) : utf8;
  return (content, stylesheetParams) => {
    const { principalResult } = saxon.transform({
      stylesheetInternal: compiled,
      sourceText: serialize(content.as(codec), PLAIN),
      stylesheetParams,
      destination: 'serialized',
      outputProperties: { indent: indents },
      deliverMessage() {},
    });
    return xmlEncoder(charset)(principalResult ?? '');
  };
}
