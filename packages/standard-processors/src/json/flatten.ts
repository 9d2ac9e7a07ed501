import {
  getMember,
  isJsonContainer,
  isJsonObject,
  members,
  setMember,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { DataLossError } from '@headrace/sdk';

export const FLATTEN_MODES = ['normal', 'keep arrays', 'dot notation', 'keep primitive arrays'] as const;

export interface FlatStyle {
  readonly mode: (typeof FLATTEN_MODES)[number];
  readonly separator: string;
  /** Leaves a name that holds the separator or a bracket as it is, where it would be written as `["a.b"]`. */
  readonly ignoresReserved: boolean;
}

const hasChildren = (value: JsonValue): boolean =>
  isJsonContainer(value) && (Array.isArray(value) ? value : Object.keys(value)).length > 0;

function staysWhole(value: JsonValue, { mode }: FlatStyle): boolean {
  if (!hasChildren(value)) return true;
  return (
    Array.isArray(value) &&
    (mode === 'keep arrays' || (mode === 'keep primitive arrays' && !value.some(isJsonContainer)))
  );
}

/** Turns nested members into members of one object, each named by its path. */
export function flatten(document: JsonValue, style: FlatStyle): JsonValue {
  if (staysWhole(document, style)) {
    return Array.isArray(document) ? document.map((item) => flatten(item, style)) : document;
  }
  const flat: JsonObject = {};
  function visit(value: JsonValue, path: string): void {
    if (staysWhole(value, style)) {
      if (getMember(flat, path) !== undefined) {
        throw new DataLossError(`Two values would both be named "${path}". Choose another Separator.`);
      }
      setMember(flat, path, flatten(value, style));
    } else if (isJsonObject(value)) {
      for (const [name, member] of members(value)) visit(member, memberPath(path, name, style));
    } else {
      (value as JsonValue[]).forEach((item, index) =>
        visit(item, style.mode === 'dot notation' ? `${path}${style.separator}${index}` : `${path}[${index}]`),
      );
    }
  }
  visit(document, '');
  return flat;
}

function memberPath(path: string, name: string, { mode, separator, ignoresReserved }: FlatStyle): string {
  const hasSeparator = !ignoresReserved && name.includes(separator);
  if (hasSeparator && mode === 'dot notation') {
    throw new Error(
      `The name "${name}" holds the separator, which dot notation cannot write. Choose another Separator.`,
    );
  }
  const isQuoted = name === '' ? mode !== 'dot notation' : hasSeparator || (!ignoresReserved && /[[\]]/.test(name));
  return isQuoted ? `${path}["${name}"]` : `${path && path + separator}${name}`;
}
