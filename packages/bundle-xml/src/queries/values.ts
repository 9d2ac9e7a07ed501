// What both the compiler and the engine need, because the engine's own versions depart from the standard.

/** Whether a number is written the same whatever its type. */
export const isPlainNumber = (value: number): boolean =>
  (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e6) || Object.is(value, 0);

/** An `xs:double`: `999999`, `1.0E6`, `1.0E-7`, `-0`, `INF`. */
export function doubleText(value: number): string {
  if (isPlainNumber(value)) return String(value);
  if (value === 0) return '-0';
  if (!Number.isFinite(value)) return String(value).replace('Infinity', 'INF');
  return value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.0e')
    .replace(/e\+?/, 'E');
}

/** An `xs:decimal` or `xs:integer`, which has no exponent and no negative zero. */
export function decimalText(value: number): string {
  const text = String(value);
  return text.includes('e')
    ? value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 })
    : text;
}

/** Only XML's four spaces count, so a no-break space stays. */
export const normalizeSpace = (text: string): string => text.replace(/[ \t\n\r]+/g, ' ').replace(/^ | $/g, '');

/** Positions count characters, which differ from code units only where there are surrogates. */
export const characters = (text: string): string | string[] => (/[\ud800-\udfff]/.test(text) ? Array.from(text) : text);

export function substring(text: string, start: number, length?: number): string {
  const first = Math.round(start) - 1;
  const end = length === undefined ? Infinity : first + Math.round(length);
  // A comparison with NaN is false, which gives the empty text that it should.
  const part = end > Math.max(first, 0) ? characters(text).slice(Math.max(first, 0), end) : '';
  return typeof part === 'string' ? part : part.join('');
}
