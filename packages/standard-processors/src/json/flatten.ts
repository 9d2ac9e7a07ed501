import { getSlot, isJsonContainer, nameOf, slotOf, type JsonObject, type JsonValue } from '@headrace/expression/json';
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

/** Documents mostly have the same paths, so they are remembered, up to this many. */
const MOST_PATHS = 10_000;

interface Path {
  readonly text: string;
  readonly slot: string;
  /** By a member's slot, or an item's index. */
  below: Map<string | number, Path> | undefined;
}

const pathOf = (text: string): Path => ({ text, slot: slotOf(text), below: undefined });

export class Flattener {
  readonly style: FlatStyle;
  private readonly root = pathOf('');
  private paths = 0;

  constructor(style: FlatStyle) {
    this.style = style;
  }

  /** Turns nested members into members of one object, each named by its path. */
  flatten(document: JsonValue): JsonValue {
    if (staysWhole(document, this.style)) {
      return Array.isArray(document) ? document.map((item) => this.flatten(item)) : document;
    }
    const flat: JsonObject = {};
    this.visit(document, this.root, flat);
    return flat;
  }

  private visit(value: JsonValue, path: Path, flat: JsonObject): void {
    if (staysWhole(value, this.style)) {
      if (getSlot(flat, path.slot) !== undefined) {
        throw new DataLossError(`Two values would both be named "${path.text}". Choose another Separator.`);
      }
      flat[path.slot] = this.flatten(value);
    } else if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) this.visit(value[index]!, this.below(path, index), flat);
    } else {
      for (const slot in value as JsonObject) this.visit((value as JsonObject)[slot]!, this.below(path, slot), flat);
    }
  }

  private below(parent: Path, key: string | number): Path {
    let path = parent.below?.get(key);
    if (path !== undefined) return path;
    const { style } = this;
    path = pathOf(
      typeof key === 'string' ? memberPath(parent.text, nameOf(key), style) : itemPath(parent.text, key, style),
    );
    if (this.paths++ < MOST_PATHS) (parent.below ??= new Map()).set(key, path);
    return path;
  }
}

const itemPath = (path: string, index: number, { mode, separator }: FlatStyle): string =>
  mode === 'dot notation' ? `${path}${separator}${index}` : `${path}[${index}]`;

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
