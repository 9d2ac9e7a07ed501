const BOOLEANS = new Map([
  ...['true', 't', '1'].map((text) => [text, true] as const),
  ...['false', 'f', '0'].map((text) => [text, false] as const),
]);

export const parseBoolean = (text: string): boolean | undefined => BOOLEANS.get(text.trim().toLowerCase());

export type BinaryFormat = 'utf8' | 'hex' | 'base64';

const BINARY_FORMS = { utf8: /^/, hex: /^[\da-f]*$/i, base64: /^[a-z\d+/]*={0,2}$/i };

/** Undefined for text that Node would cut short without a word. */
export function parseBinary(text: string, format: BinaryFormat): Buffer | undefined {
  const isWhole = format === 'hex' ? text.length % 2 === 0 : format === 'utf8' || text.length % 4 !== 1;
  return isWhole && BINARY_FORMS[format].test(text) ? Buffer.from(text, format) : undefined;
}
