import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { charsetNamed, utf8 } from '@headrace/java-compat';
import type { Content, ContentLike } from '@headrace/sdk';
import { documentCodecs, ELEMENT, type XmlNode } from '../queries/node.ts';
import { serialize } from '../queries/serialize.ts';
import { xmlEncoder } from '../records/write-xml.ts';

export type Stylesheet = (content: Content, parameters: Readonly<Record<string, string>>) => ContentLike;

export interface XsltSettings {
  readonly indents: boolean;
  readonly isSecure: boolean;
}

interface Library {
  transform(options: object): { readonly principalResult: string | null };
}

// An import would first search all of the library for its exports.
const load = createRequire(import.meta.url);
const LIBRARY = load.resolve('saxon-js');
const COMPILER = load.resolve('xslt3');
const COMPILE_TIMEOUT = 300_000;
const XSLT = 'http://www.w3.org/1999/XSL/Transform';
const PLAIN = { method: 'xml', indents: false, omitsDeclaration: true } as const;

function* elementsOf(node: XmlNode): Generator<XmlNode, void> {
  if (node.nodeType === ELEMENT) yield node;
  for (const child of node.childNodes) yield* elementsOf(child);
}

const isXsl = (element: XmlNode, name: string): boolean => element.namespaceURI === XSLT && element.localName === name;

/** The library runs only stylesheets that its command has compiled. It loads here while that command runs. */
async function compile(text: string): Promise<[library: Library, compiled: object]> {
  const folder = await mkdtemp(join(tmpdir(), 'headrace-xslt-'));
  try {
    await writeFile(join(folder, 'stylesheet.xsl'), text);
    const flags = ['-xsl:stylesheet.xsl', '-export:compiled.json', '-nogo'];
    const compiling = promisify(execFile)(process.execPath, [COMPILER, ...flags], {
      cwd: folder,
      timeout: COMPILE_TIMEOUT,
    }).catch(({ stderr, message }: Error & { stderr: string }) => {
      throw new Error(`The stylesheet does not compile: ${stderr.trim().replace(/\s+/g, ' ') || message}`);
    });
    const [library] = await Promise.all([Promise.resolve().then(() => load(LIBRARY) as Library), compiling]);
    return [library, JSON.parse(await readFile(join(folder, 'compiled.json'), 'utf8')) as object];
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** `baseUri` is what the stylesheet's includes are relative to. */
export async function compileStylesheet(
  source: Content,
  baseUri: string,
  { indents, isSecure }: XsltSettings,
): Promise<Stylesheet> {
  // The library is given documents that we have read and written again, so it never sees a DOCTYPE.
  const codec = documentCodecs[isSecure ? 'skip' : 'read'];
  const document = source.as(codec);
  const elements = [...elementsOf(document)];
  if (!elements[0]!.getAttribute('xml:base')) elements[0]!.setAttributeNS(null, 'xml:base', baseUri);
  const text = serialize(document, PLAIN);
  if (
    isSecure &&
    (/saxonica\.com\/ns\/(?:interactiveXSLT|globalJS)/.test(text) ||
      elements.some((each) => isXsl(each, 'result-document')))
  ) {
    throw new Error('With Secure Processing, a stylesheet may not call JavaScript or use xsl:result-document.');
  }
  const [library, compiled] = await compile(text);
  const encoding = elements
    .find((each) => isXsl(each, 'output') && each.getAttribute('encoding'))
    ?.getAttribute('encoding');
  const charset = encoding ? charsetNamed(encoding) : utf8;
  return (content, stylesheetParams) => {
    const { principalResult } = library.transform({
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
