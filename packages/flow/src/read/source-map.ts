import { lazy, type Place } from '@headrace/sdk';

/** What a parsed document no longer knows about its text. */
export interface SourceMap {
  readonly file: string;
  place(object: object): Place;
  /** The number at `key` as it was written, such as `1.0`. */
  numberText?(object: object, key: string): string | undefined;
}

interface Mark {
  readonly line: number;
  readonly column: number;
  readonly numbers: Map<string, string>;
}

/** The text is scanned only when a line or a number is first asked for, so a flow without faults never pays for it. */
export function jsonSourceMap(text: string, document: unknown, file: string): SourceMap {
  const marks = lazy(() => markObjects(text, document));
  return {
    file,
    place: (object) => ({
      file,
      get line() {
        return marks().get(object)?.line;
      },
      get column() {
        return marks().get(object)?.column;
      },
    }),
    numberText: (object, key) => marks().get(object)?.numbers.get(key),
  };
}

interface OpenContainer {
  readonly value: unknown;
  readonly mark: Mark;
  /** The index in an array, or the name in an object; undefined until the name has been read. */
  key: number | string | undefined;
}

/** Walks valid JSON text in step with its parsed value. */
function markObjects(text: string, document: unknown): Map<unknown, Mark> {
  const marks = new Map<unknown, Mark>();
  const open: OpenContainer[] = [];
  const tokens = /["{}[\],\n]|-?\d[\d.eE+-]*/g;
  let [line, lineStart] = [1, 0];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    const parent = open.at(-1);
    if (token === '\n') [line, lineStart] = [line + 1, tokens.lastIndex];
    else if (token === '{' || token === '[') {
      const value = parent ? (parent.value as Record<string, unknown> | undefined)?.[parent.key!] : document;
      const mark = { line, column: match.index - lineStart + 1, numbers: new Map<string, string>() };
      marks.set(value, mark);
      open.push({ value, mark, key: token === '[' ? 0 : undefined });
    } else if (token === '}' || token === ']') open.pop();
    else if (token === ',') parent!.key = typeof parent!.key === 'number' ? parent!.key + 1 : undefined;
    else if (token === '"') {
      tokens.lastIndex = endOfString(text, match.index);
      if (parent) parent.key ??= JSON.parse(text.slice(match.index, tokens.lastIndex)) as string;
    } else parent?.mark.numbers.set(String(parent.key), token);
  }
  return marks;
}

function endOfString(text: string, start: number): number {
  let index = start + 1;
  while (text[index] !== '"') index += text[index] === '\\' ? 2 : 1;
  return index + 1;
}
