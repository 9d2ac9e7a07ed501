import { badRequest } from './errors.ts';

const MAX_NESTING = 256;

/** Where one `"key": value` of an object stands in the text. */
export interface Member {
  readonly key: string;
  /** The key of the object that it belongs to, unless that is the root or an array's element. */
  readonly parentKey: string | undefined;
  /** 1 in the root object. */
  readonly depth: number;
  readonly start: number;
  readonly valueStart: number;
  readonly end: number;
}

interface Container {
  readonly isObject: boolean;
  key?: string | undefined;
  start: number;
  valueStart: number;
}

const isSpace = (json: string, index: number): boolean => json.charCodeAt(index) <= 0x20;

/** The index of the quote that closes the string that opens at `start`. */
function endOfString(json: string, start: number): number {
  let index = start + 1;
  while (index < json.length && json[index] !== '"') index += json[index] === '\\' ? 2 : 1;
  return index;
}

/**
 * Reports every member of valid JSON text, inner ones first. Snapshots are edited as text through it, since parsing
 * and printing would round large numbers and reorder numeric keys.
 */
export function scanMembers(json: string, visit: (member: Member) => void): void {
  const open: Container[] = [];
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    const container = open.at(-1);
    if (character === '"') {
      const end = endOfString(json, index);
      if (container?.isObject && container.key === undefined) {
        container.key = JSON.parse(json.slice(index, end + 1)) as string;
        container.start = index;
      }
      index = end;
    } else if (character === '{' || character === '[') {
      if (open.length === MAX_NESTING) throw badRequest(`The JSON is nested more than ${MAX_NESTING} levels deep.`);
      open.push({ isObject: character === '{', start: 0, valueStart: 0 });
    } else if (container && character === ':') {
      container.valueStart = index + 1;
    } else if (container && (character === ',' || character === '}' || character === ']')) {
      const { key, start } = container;
      let [valueStart, end] = [container.valueStart, index];
      if (key !== undefined) {
        while (isSpace(json, valueStart)) valueStart++;
        while (isSpace(json, end - 1)) end--;
        visit({ key, parentKey: open.at(-2)?.key, depth: open.length, start, valueStart, end });
      }
      container.key = undefined;
      if (character !== ',') open.pop();
    }
  }
}

/** The object in `json` without the given members, and otherwise as it was written. */
export function omitMembers(json: string, keys: readonly string[]): string {
  const kept: string[] = [];
  scanMembers(json, ({ key, depth, start, end }) => {
    if (depth === 1 && !keys.includes(key)) kept.push(json.slice(start, end));
  });
  return `{${kept.join(',')}}`;
}
