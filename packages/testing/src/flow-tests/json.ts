import { readFileSync } from 'node:fs';
import type { Body } from './spec.ts';

/** JSON from a test file, whose numbers stay as they are written there. */
export class JsonText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export const jsonText = (value: unknown): string => (value instanceof JsonText ? value.text : JSON.stringify(value));

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const EXACT_DIGITS = 15;

const sortingKeys = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same text for JSON that means the same, a value to a line. Long numbers keep every digit. */
export function canonicalJson(text: string): string {
  JSON.parse(text);
  const guarded = text.replace(TOKENS, (token) => {
    if (token.startsWith('"')) return `"s${token.slice(1)}`;
    const short = /^[^eE]*\.[^eE]*$/.test(token) ? token.replace(/\.?0*$/, '') : token;
    return short.replace(/\D/g, '').length > EXACT_DIGITS ? `"n${short}"` : token;
  });
  return JSON.stringify(JSON.parse(guarded), sortingKeys, 2).replace(TOKENS, (token) =>
    token.startsWith('"n') ? token.slice(2, -1) : token.replace(/^"s/, '"'),
  );
}

export function bytesOf({ content, file, json }: Body): Buffer | undefined {
  if (file !== undefined) return readFileSync(file);
  if (json !== undefined) return Buffer.from(jsonText(json));
  return content === undefined ? undefined : Buffer.from(content);
}
