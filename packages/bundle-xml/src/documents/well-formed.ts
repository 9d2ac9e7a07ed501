import type { Task } from '@headrace/records';
import { XmlScanner, type DoctypePolicy } from '@headrace/records/xml';
import type { Content } from '@headrace/sdk';

const TOKENS_PER_YIELD = 200_000;

/** Throws unless the content is well-formed. Returns how many elements are that far below the root. */
export function* checkXml(content: Content, doctype: DoctypePolicy, depth = 0): Task<number> {
  const scanner = new XmlScanner(content, doctype);
  let count = 0;
  for (let token, tokens = 1; (token = scanner.next()); tokens++) {
    if (token === 'start' && scanner.depth === depth + 1) count++;
    if (token === 'start') scanner.leafText();
    if (tokens % TOKENS_PER_YIELD === 0) yield;
  }
  return count;
}
