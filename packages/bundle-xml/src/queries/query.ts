import { property, type Validation } from '@headrace/sdk';
import { DOCUMENT, XmlNode } from './node.ts';
import { compilePlainPath } from './plain-path.ts';

export type Language = 'XPath' | 'XQuery';

/** A node, or the text of any other value. */
export type Item = XmlNode | string;

export type Query = (document: XmlNode) => readonly Item[];

async function compileQuery(text: string, language: Language, onlyFirst = false): Promise<Query> {
  return compilePlainPath(text) ?? (await import('./query-engine.ts')).compileWithEngine(text, language, onlyFirst);
}

export const compileQueries = (
  texts: ReadonlyMap<string, string>,
  language: Language,
  onlyFirst?: boolean,
): Promise<(readonly [string, Query])[]> =>
  Promise.all([...texts].map(async ([name, text]) => [name, await compileQuery(text, language, onlyFirst)] as const));

export const queryProperties = {
  destination: property.oneOf('Destination', ['flowfile-content', 'flowfile-attribute'], {
    description: 'Whether the result replaces the content, or goes into attributes.',
    default: 'flowfile-content',
  }),
  allowsDtd: property.boolean('Allow DTD', {
    description:
      'Whether a document may have a DOCTYPE. Its entities for plain text are used; nothing external is loaded.',
    formerly: 'Validate DTD',
    default: 'false',
  }),
};

export async function validateQueries(
  { destination, dynamic }: { readonly destination: string; readonly dynamic: ReadonlyMap<string, string> },
  language: Language,
  validation: Validation,
): Promise<void> {
  if (destination === 'flowfile-content' && dynamic.size !== 1) {
    validation.error(`To replace the content, add exactly one property with an ${language}.`);
  }
  for (const [name, query] of await compileQueries(dynamic, language)) {
    try {
      query(new XmlNode(DOCUMENT));
    } catch (error) {
      // Only the errors that any document would give count.
      const problem = /(?:X[PQ]ST\d{4}|Not implemented|.*not (?:yet )?(?:supported|implemented)).*/i.exec(
        String(error),
      )?.[0];
      const isOurs = /XPST0017|supported|implemented/i.test(problem ?? '');
      if (problem)
        validation.error(
          `The ${language} of "${name}": ${problem.slice(0, 200)}`,
          isOurs ? 'unsupported-value' : undefined,
        );
    }
  }
}
