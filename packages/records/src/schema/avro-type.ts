import type { Schema } from './schema.ts';
import type { DataType } from './types.ts';

/** An Avro type: how it is encoded, and the record type that its values have. */
export type AvroType = { readonly type: DataType } & (
  | { readonly wire: 'null' | 'boolean' | 'int' | 'long' | 'float' | 'double' | 'bytes' | 'string' }
  | { readonly wire: 'fixed'; readonly size: number }
  | { readonly wire: 'enum'; readonly symbols: readonly string[] }
  | { readonly wire: 'array' | 'map'; readonly element: AvroType }
  | { readonly wire: 'union'; readonly branches: readonly AvroType[] }
  | { readonly wire: 'record'; readonly schema: Schema; readonly members: readonly AvroType[] }
);

export interface AvroLayout {
  readonly root: AvroType;
  /** Compact JSON, as a file's header holds it. */
  readonly text: string;
  /** Undefined unless the outermost type is a record. */
  readonly schema: Schema | undefined;
}

/** The one type that a union offers besides null; any other type is its own answer. */
export function withoutNull(type: AvroType): AvroType {
  const present = type.wire === 'union' ? type.branches.filter(({ wire }) => wire !== 'null') : [];
  return present.length === 1 ? present[0]! : type;
}

/** Where a union has null, or -1. */
export const nullBranch = (type: AvroType): number =>
  type.wire === 'union' ? type.branches.findIndex(({ wire }) => wire === 'null') : -1;
