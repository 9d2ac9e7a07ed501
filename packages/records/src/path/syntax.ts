export type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=';

export type PathStep =
  /** Without a name, every field. */
  | { readonly kind: 'child' | 'descendant'; readonly name: string | undefined }
  | { readonly kind: 'parent' }
  | { readonly kind: 'elements' }
  | { readonly kind: 'indexes'; readonly ranges: readonly (readonly [first: number, last: number])[] }
  | { readonly kind: 'keys'; readonly keys: readonly string[] }
  | { readonly kind: 'predicate'; readonly test: Syntax };

export type Syntax =
  | { readonly kind: 'literal'; readonly value: string | number | bigint }
  | { readonly kind: 'path'; readonly absolute: boolean; readonly steps: readonly PathStep[] }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Syntax[] }
  | { readonly kind: 'comparison'; readonly operator: Operator; readonly left: Syntax; readonly right: Syntax };
