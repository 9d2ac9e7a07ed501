import { findExpressions, textAround } from './spans.ts';

const REFERENCE = /(?<!#)(#+)\{([^}]*)\}/g;

/** Undefined where stray quotes make it plain text. */
const nameIn = (braced: string): string | undefined =>
  braced.includes("'") ? /^'([^']*)'$/.exec(braced)?.[1] : braced;

/**
 * Fills in `#{name}` and `#{'name'}`; each `##` before the brace stands for `#`. A null value adds nothing, and text
 * that is only null references gives null. With `expressions`, references inside `${…}` are left for the compiler.
 */
export function substituteParameters(
  text: string,
  lookup: (name: string) => string | null,
  options: { expressions: boolean },
): string | null {
  if (!text.includes('#{')) return text;
  let foundValue = false;
  const substitute = (reference: string, hashes: string, braced: string): string => {
    const escaped = '#'.repeat(Math.floor(hashes.length / 2));
    if (hashes.length % 2 === 0) return `${escaped}{${braced}}`;
    const name = nameIn(braced);
    if (name === undefined) return reference;
    const value = lookup(name);
    foundValue ||= value !== null;
    return escaped + (value ?? '');
  };
  const spans = options.expressions ? findExpressions(text) : [];
  const result = textAround(text, spans)
    .map((piece, index) => {
      const span = spans[index];
      return piece.replace(REFERENCE, substitute) + (span ? text.slice(span.start, span.end) : '');
    })
    .join('');
  return result === '' && !foundValue ? null : result;
}

/** The name of each parameter that the text refers to, once, those inside expressions included. */
export function parameterReferences(text: string): string[] {
  const names = [...text.matchAll(REFERENCE)].flatMap(([, hashes, braced]) =>
    hashes!.length % 2 === 0 ? [] : (nameIn(braced!.replace(/^"(.*)"$/, '$1')) ?? []),
  );
  return [...new Set(names)];
}
