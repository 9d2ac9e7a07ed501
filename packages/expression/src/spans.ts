/** Where `${…}` or its escaped form `$${…}` stands in a text. `end` is past the closing brace. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An odd run of dollars before a brace starts an expression at the last of them. One that never closes is text. */
export const findExpressions = (text: string): Span[] => findSpans(text, false);

/** An even run of dollars before a brace is an escape, and the span includes them all. */
export const findEscapes = (text: string): Span[] => findSpans(text, true);

function findSpans(text: string, escaped: boolean): Span[] {
  const spans: Span[] = [];
  for (let brace = text.indexOf('${') + 1; brace > 0;) {
    let first = brace - 1;
    while (text[first - 1] === '$') first--;
    let next = brace;
    if (((brace - first) % 2 === 0) === escaped) {
      next = pastClosingBrace(text, brace);
      if (next < 0) break;
      spans.push({ start: escaped ? first : brace - 1, end: next });
    }
    brace = text.indexOf('${', next) + 1;
  }
  return spans;
}

function pastClosingBrace(text: string, opening: number): number {
  let depth = 0;
  let quote: string | undefined;
  for (let index = opening; index < text.length; index++) {
    const character = text[index];
    if (character === '\\' && /['"\\]/.test(text.charAt(index + 1))) index++;
    else if (quote !== undefined) quote = character === quote ? undefined : quote;
    else if (character === "'" || character === '"') quote = character;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return index + 1;
  }
  return -1;
}

/** The text before, between and after the spans: one piece more than there are spans. */
export const textAround = (text: string, spans: readonly Span[]): string[] =>
  Array.from({ length: spans.length + 1 }, (_, index) => text.slice(spans[index - 1]?.end ?? 0, spans[index]?.start));

/** Turns each `$$` at the end of the text into `$`. */
export function halveTrailingDollars(text: string): string {
  let first = text.length;
  while (text[first - 1] === '$') first--;
  return text.slice(0, text.length - Math.floor((text.length - first) / 2));
}
