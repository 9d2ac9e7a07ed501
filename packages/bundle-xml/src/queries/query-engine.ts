import fontoxpath from 'fontoxpath';
import { replacedFunctions } from './engine-functions.ts';
import {
  ATTRIBUTE,
  COMMENT,
  DOCUMENT,
  ELEMENT,
  INSTRUCTION,
  NO_NAME,
  nodeNamed,
  TEXT,
  XmlNode,
  type Item,
} from './node.ts';
import type { Language } from './query.ts';

const { evaluateXPath } = fontoxpath;

/** What comes before the expression of a query. */
const PROLOG = /^(?:\s*(?:\(:[^]*?:\)|(?:xquery|declare)\s(?:[^;"'&]|&\w*;?|"[^"]*"|'[^']*')*;))*/;

/** A string literal, or a call that takes the context item, which a replaced function cannot see. */
const CONTEXT_CALL = /"[^"]*"|'[^']*'|(?<![\w.:$-]|=>\s*)((?:fn:)?(?:normalize-space|string))\(\s*\)/g;
/** A string literal, or space that the engine's parser refuses. */
const SPACE_AFTER_AXIS = /("[^"]*"|'[^']*')|(@|::)\s+/g;
/** In a constructor or a comment, `@` and quotes are plain text. */
const FREE_TEXT = /<[/!?]|\/>|\(:|``\[/;

/** The same expression, in a form that the engine gets right. */
function respelled(text: string): string {
  const explicit = text.replace(CONTEXT_CALL, (all, name?: string) => (name ? `${name}(fn:string(.))` : all));
  return FREE_TEXT.test(text) ? explicit : explicit.replace(SPACE_AFTER_AXIS, '$1$2');
}

const nodesFactory = {
  createAttributeNS: (namespace: string, name: string) => new XmlNode(ATTRIBUTE, nodeNamed(name), '', namespace),
  createCDATASection: (data: string) => new XmlNode(TEXT, NO_NAME, data),
  createComment: (data: string) => new XmlNode(COMMENT, NO_NAME, data),
  createDocument: () => new XmlNode(DOCUMENT),
  createElementNS: (namespace: string, name: string) => new XmlNode(ELEMENT, nodeNamed(name), '', namespace),
  createProcessingInstruction: (target: string, data: string) => new XmlNode(INSTRUCTION, nodeNamed(target), data),
  createTextNode: (data: string) => new XmlNode(TEXT, NO_NAME, data),
};

/** `onlyFirst` spares the search for further items. */
export function compileWithEngine(
  source: string,
  language: Language,
  onlyFirst: boolean,
): (document: XmlNode) => Item[] {
  const text = respelled(source);
  const prolog = language === 'XQuery' ? PROLOG.exec(text)![0] : '';
  // Left to itself, the engine would turn dates and numbers into those of JavaScript.
  const query = `${prolog}(${text.slice(prolog.length)}\n)${onlyFirst ? '[1]' : ''} ! (if (. instance of node()) then . else fn:string(.))`;
  const options = {
    ...replacedFunctions,
    language: language === 'XQuery' ? evaluateXPath.XQUERY_3_1_LANGUAGE : evaluateXPath.XPATH_3_1_LANGUAGE,
    // Or else a name without a prefix would take the document's default namespace.
    namespaceResolver: () => null,
    nodesFactory: nodesFactory as never,
  };
  return (document) => evaluateXPath(query, document, null, null, evaluateXPath.ALL_RESULTS_TYPE, options) as Item[];
}
