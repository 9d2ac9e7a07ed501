import type { JavaRegex } from '@headrace/java-compat';
import type { JsonValue } from '../json/index.ts';

export type Segment =
  | { readonly kind: 'names'; readonly names: readonly string[] }
  | { readonly kind: 'indexes'; readonly indexes: readonly number[] }
  | { readonly kind: 'slice'; readonly from: number | undefined; readonly to: number | undefined }
  | { readonly kind: 'wildcard' }
  | { readonly kind: 'scan' }
  | { readonly kind: 'filter'; readonly condition: Condition }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Operand[] };

export interface Path {
  readonly kind: 'path';
  /** It starts with `$`, not `@`. */
  readonly absolute: boolean;
  readonly segments: readonly Segment[];
}

export type Operand = Path | { readonly kind: 'literal'; readonly value: JsonValue };

export type Comparand = Operand | { readonly kind: 'pattern'; readonly value: JavaRegex };

export type Condition =
  | { readonly kind: 'and' | 'or'; readonly parts: readonly Condition[] }
  | { readonly kind: 'not'; readonly condition: Condition }
  | { readonly kind: 'exists'; readonly path: Path }
  | { readonly kind: 'compare'; readonly left: Comparand; readonly operator: string; readonly right: Comparand };
