import { property, type FlowFile, type Routes, type Transform, type Validation } from '@headrace/sdk';
import { leaveToEngine, NEEDS_ENGINE } from './compiler/expression.ts';
import { compileCommon } from './compiler/parser.ts';
import { DOCUMENT, XmlNode, type Item } from './node.ts';

export type Language = 'XPath' | 'XQuery';

export type Query = (document: XmlNode) => readonly Item[];

type Relationship = 'matched' | 'unmatched' | 'failure';

let engine: typeof import('./query-engine.ts') | undefined;

/** The engine takes about 100 ms to load, so that waits until a query or a document needs it. */
async function loadEngine(): Promise<void> {
  engine ??= await import('./query-engine.ts');
}

/** The query throws `NEEDS_ENGINE` only while the engine is not loaded. */
function compileQuery(text: string, language: Language, onlyFirst: boolean): Query {
  const common = compileCommon(text, language);
  let general: Query | undefined;
  return (document) => {
    try {
      if (common) return common(document);
    } catch (error) {
      if (error !== NEEDS_ENGINE) throw error;
    }
    general ??= engine?.compileWithEngine(text, language, onlyFirst) ?? leaveToEngine();
    return general(document);
  };
}

export const compileQueries = (
  texts: ReadonlyMap<string, string>,
  language: Language,
  onlyFirst = false,
): (readonly [string, Query])[] => [...texts].map(([name, text]) => [name, compileQuery(text, language, onlyFirst)]);

/** `evaluate` runs compiled queries, and gives the FlowFiles that matched. It is run again if it needs the engine. */
export function queryStep(evaluate: (flowFile: FlowFile) => readonly FlowFile[]): Transform<Relationship> {
  return function step(flowFile: FlowFile, to: Routes<Relationship>): void | Promise<void> {
    try {
      const results = evaluate(flowFile);
      if (results.length === 0) to.unmatched(flowFile);
      for (const result of results) to.matched(result);
    } catch (error) {
      if (error === NEEDS_ENGINE) return loadEngine().then(() => step(flowFile, to));
      to.failure(flowFile, error);
    }
  };
}

export const queryDifferences: readonly string[] = [
  'Where a query runs on the general engine, a step after a union may repeat or misorder nodes, and `self::*` matches an attribute.',
  'A double that becomes text through `||`, a cast, a constructor or a `concat` of over 12 arguments may be written `1000000`. NiFi writes `1.0E6`.',
  'A space after `@` or `::` is a syntax error in a query that has a comment or an XML constructor.',
];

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
  for (const [name, text] of dynamic) {
    if (compileCommon(text, language)) continue;
    await loadEngine();
    try {
      compileQuery(text, language, false)(new XmlNode(DOCUMENT));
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
