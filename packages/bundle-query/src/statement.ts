import { memoize } from '@headrace/expression';
import type { Schema } from '@headrace/records';
import { unknownFunction } from './functions/index.ts';
import { planQuery } from './planning/queries.ts';
import type { Catalog, Plan } from './planning/scope.ts';
import { parseStatement } from './syntax/queries.ts';
import type { Query } from './syntax/tree.ts';

export interface Prepared extends Plan {
  /** The table of each reading that a run may begin. */
  readonly scans: readonly string[];
  /** It reads one table once, and can be fed batch by batch. */
  readonly streams: boolean;
}

const MAX_PLANS = 64;

/** A parsed query, and its plans for the schemas that it has met. */
export class Statement {
  private readonly query: Query;
  private readonly plans = new Map<string, Prepared>();

  constructor(sql: string) {
    this.query = parseStatement(sql);
  }

  /** What will fail whatever the records are. */
  get warnings(): string[] {
    const found = new Set<string>();
    const visit = (part: unknown): void => {
      if (typeof part !== 'object' || part === null) return;
      const warning = 'kind' in part && part.kind === 'call' && 'name' in part && unknownFunction(part.name as string);
      if (warning) found.add(warning);
      Object.values(part).forEach(visit);
    };
    visit(this.query);
    return [...found];
  }

  /** The tables' names are in capitals. Throws a `QueryError` if the query does not fit them. */
  prepare(schemas: ReadonlyMap<string, Schema>): Prepared {
    let key = '';
    for (const schema of schemas.values()) key += schema.key;
    let prepared = this.plans.get(key);
    if (prepared === undefined) {
      const catalog: Catalog = { schemas, scans: [], isLinear: true };
      const plan = planQuery(this.query, { catalog, named: new Map(), outer: undefined, isRepeated: () => false });
      if (this.plans.size >= MAX_PLANS) this.plans.clear();
      this.plans.set(
        key,
        (prepared = { ...plan, scans: catalog.scans, streams: catalog.isLinear && catalog.scans.length === 1 }),
      );
    }
    return prepared;
  }
}

/** Throws a SyntaxError that gives the line and column. */
export const compileStatement: (sql: string) => Statement = memoize((sql: string) => new Statement(sql));
