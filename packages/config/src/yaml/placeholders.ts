/** A `${…}` that stands for a value from outside. */
export interface Placeholder {
  readonly start: number;
  readonly end: number;
  /** `escape` is `${{ text }}`, whose text is in `name`. */
  readonly source: 'property' | 'env' | 'aws' | 'escape';
  readonly name: string;
  readonly fallback?: string;
  readonly isSecret: boolean;
}

const HEAD = /^(secret:)?(?:(env|aws):)?(.*)$/s;
const NAME_AND_FALLBACK = /^([^:]*)(?::(.*))?$/s;
/** An ARN has colons of its own. */
const ARN_AND_FALLBACK = /^(arn(?::[^:]*){6})(?::(.*))?$/s;
/** `${name:text}`, where the text is neither one of NiFi's functions nor one of a shell's operators. */
const NOT_AN_EXPRESSION = /^[\w.-]+:(?!\s*\w+\s*\(|[-=?+])/;

/**
 * With `besideExpressions`, the text is one in which `${…}` has a meaning of its own, such as a NiFi property or a
 * script. Only what cannot be an expression is then a placeholder.
 */
export function findPlaceholders(text: string, besideExpressions = false): Placeholder[] {
  const found: Placeholder[] = [];
  for (let start = text.indexOf('${'); start >= 0;) {
    const isEscapedForNifi = besideExpressions && text[start - 1] === '$';
    const placeholder = isEscapedForNifi
      ? undefined
      : (escapeAt(text, start) ?? referenceAt(text, start, besideExpressions));
    if (placeholder) found.push(placeholder);
    start = text.indexOf('${', placeholder?.end ?? start + 2);
  }
  return found;
}

/** The text that reads as `text`, where it stands beside expressions. */
export function escapePlaceholders(text: string): string {
  return text.replace(/(?<!\$)\$(?=\{(?:\{|[\w.-]+:))/g, (dollar, start: number) =>
    text[start + 2] === '{' || NOT_AN_EXPRESSION.test(text.slice(start + 2)) ? '${{ $ }}' : dollar,
  );
}

function escapeAt(text: string, start: number): Placeholder | undefined {
  let close = text[start + 2] === '{' ? text.indexOf('}}', start) : -1;
  if (close < 0) return undefined;
  while (text[close + 2] === '}') close++;
  return { start, end: close + 2, source: 'escape', name: text.slice(start + 3, close).trim(), isSecret: false };
}

function referenceAt(text: string, start: number, besideExpressions: boolean): Placeholder | undefined {
  const end = pastClosingBrace(text, start + 1);
  const inner = text.slice(start + 2, end - 1);
  if (end < 0 || (besideExpressions && !NOT_AN_EXPRESSION.test(inner))) return undefined;
  const [, secret, source = 'property', rest = ''] = HEAD.exec(inner)!;
  const [, name = '', fallback] = (source === 'aws' && ARN_AND_FALLBACK.exec(rest)) || NAME_AND_FALLBACK.exec(rest)!;
  return { start, end, source: source as Placeholder['source'], name: name.trim(), fallback, isSecret: !!secret };
}

function pastClosingBrace(text: string, opening: number): number {
  for (let [index, depth] = [opening, 0]; index < text.length; index++) {
    if (text[index] === '{') depth++;
    else if (text[index] === '}' && --depth === 0) return index + 1;
  }
  return -1;
}
