import { isJsonContainer, members, nameOf, type JsonValue } from './value.ts';

/** Compact JSON, as Jackson writes it. Numbers are written as `JsonNumber.toString` says. */
export function stringifyJson(value: JsonValue): string {
  const text = JSON.stringify(value);
  // A `JsonNumber`, a prefixed slot and a control character all leave this mark.
  return text.includes('\\u') ? write(value, undefined) : text;
}

/** Jackson's pretty form: a member a line, `" : "` after its name, and arrays on one line. */
export const prettyJson = (value: JsonValue): string => write(value, '\n');

export function quoteJson(text: string): string {
  if (!/["\\\0-\x1f\ud800-\udfff]/.test(text)) return `"${text}"`;
  const quoted = JSON.stringify(text);
  return quoted.includes('\\u') ? quoted.replace(/\\(?:u(....)|.)/g, upperCaseEscape) : quoted;
}

const upperCaseEscape = (escape: string, hex: string | undefined): string => (hex ? `\\u${hex.toUpperCase()}` : escape);

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, '0'));

/** Writes each character of a JSON text that is outside ASCII as an escape. */
export function escapeBeyondAscii(json: string): string {
  let [text, start] = ['', 0];
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code < 0x80) continue;
    text += `${json.slice(start, at)}\\u${HEX[code >> 8]}${HEX[code & 0xff]}`;
    start = at + 1;
  }
  return text + json.slice(start);
}

function write(value: JsonValue, newLine: string | undefined): string {
  if (typeof value === 'string') return quoteJson(value);
  if (!isJsonContainer(value)) return String(value);
  let body = '';
  if (Array.isArray(value)) {
    const space = newLine ? ' ' : '';
    for (const item of value) body += `${body && ','}${space}${write(item, newLine)}`;
    return `[${body}${space}]`;
  }
  const inner = newLine && `${newLine}  `;
  for (const slot in value) {
    body += `${body && ','}${inner ?? ''}${quoteJson(nameOf(slot))}${inner ? ' : ' : ':'}${write(value[slot]!, inner)}`;
  }
  return `{${body}${newLine ? (body ? newLine : ' ') : ''}}`;
}

/** What Java's `String.valueOf` makes of the value: text without quotes, `[1, 2]` and `{a=1, b=2}`. */
export function javaText(value: JsonValue): string {
  if (!isJsonContainer(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(javaText).join(', ')}]`;
  const pairs = members(value).map(([name, member]) => `${name}=${javaText(member)}`);
  return `{${pairs.join(', ')}}`;
}

/** A scalar as plain text, and an array or object as compact JSON. */
export const jsonText = (value: JsonValue): string => (isJsonContainer(value) ? stringifyJson(value) : String(value));
