import { didYouMean } from '@headrace/expression';
import type { DataType, Schema, Value } from '@headrace/records';
import { QueryError } from '../errors.ts';
import type { Chunk, Chunks } from '../operators/chunk.ts';
import type { Run } from '../operators/run.ts';
import { bindAll, columnTerm, type Term } from '../operators/term.ts';
import type { Expression, Name } from '../syntax/tree.ts';

/** A column of a plan. */
export interface Output {
  readonly name: string;
  readonly type: DataType;
  readonly required?: boolean | undefined;
  /** Its values come from the input as they are, so its type is certain. */
  readonly isCopy?: boolean | undefined;
  /** It is a NULL without a type. */
  readonly constant?: null | undefined;
}

/** A compiled query. It keeps nothing from one run to the next. */
export interface Plan {
  readonly outputs: readonly Output[];
  rows(run: Run): Chunks;
}

/** A column that a FROM clause offers. */
export interface Source extends Output {
  readonly table: string | undefined;
  /** USING has merged it with its namesake, so only its table's name reaches it. */
  readonly isMerged?: boolean;
  /** Set as expressions are compiled. Joins copy a source, and share this. */
  readonly use: { isRead: boolean };
}

export interface Relation extends Plan {
  readonly outputs: readonly Source[];
}

/** What the whole query reads. */
export interface Catalog {
  /** By name, in capitals. */
  readonly schemas: ReadonlyMap<string, Schema>;
  /** The table of each reading that the plan may begin. */
  readonly scans: string[];
  /** It has no join or subquery, so it does a bounded amount of work for each batch of its input. */
  isLinear: boolean;
}

/** Where a query stands. */
export interface Environment {
  readonly catalog: Catalog;
  /** What WITH has named, in capitals. */
  readonly named: ReadonlyMap<string, (from: Environment) => Plan>;
  readonly outer: Correlation | undefined;
  /** It is within the step of a recursive query, whose rows differ each time. */
  readonly isRecursive?: boolean;
  /** Whether the query may be run many times in one run. Known only once all is compiled. */
  isRepeated(): boolean;
}

/** The values that a subquery takes from the row around it. It runs to its end before the next row is entered. */
export class Correlation {
  readonly scope: Scope;
  readonly references: Term[] = [];
  private readonly values: Value[] = [];

  constructor(scope: Scope) {
    this.scope = scope;
  }

  get environment(): Environment {
    const { environment } = this.scope;
    return { ...environment, outer: this, isRepeated: () => this.references.length > 0 || environment.isRepeated() };
  }

  refer(term: Term): Term {
    const slot = this.references.push(term) - 1;
    return { type: term.type, bind: () => () => this.values[slot] ?? null };
  }

  /** Returns what makes a row of the chunk the current one. */
  bind(chunk: Chunk, run: Run): (row: number) => void {
    const getters = bindAll(this.references, chunk, run);
    return (row) => getters.forEach((get, slot) => (this.values[slot] = get(row)));
  }
}

export const sameName = (left: string | undefined, right: string): boolean =>
  left?.toLowerCase() === right.toLowerCase();

/** What a name means: a column, and the fields within it. */
export interface Resolved {
  readonly index: number;
  readonly fields: readonly string[];
}

/** The columns that an expression can name. */
export class Scope {
  readonly environment: Environment;
  readonly sources: readonly Source[];
  /** After GROUP BY or windows: the column that holds an expression's value, if one does. */
  readonly substitute: ((expression: Expression) => Term | undefined) | undefined;

  constructor(environment: Environment, sources: readonly Source[], substitute?: Scope['substitute']) {
    this.environment = environment;
    this.sources = sources;
    this.substitute = substitute;
  }

  /** Case counts only where it tells two columns apart. */
  resolve({ parts, position }: Name): Resolved | undefined {
    if (position !== undefined) return { index: position, fields: [] };
    const [first, second] = parts as [string, string?];
    const qualified = second === undefined ? undefined : this.find(second, ({ table }) => sameName(table, first));
    if (qualified !== undefined) return { index: qualified, fields: parts.slice(2) };
    const index = this.find(first, ({ isMerged }) => !isMerged);
    return index === undefined ? undefined : { index, fields: parts.slice(1) };
  }

  /** Whether the name means a column here or in a query around this one. */
  knows(name: Name): boolean {
    return this.resolve(name) !== undefined || this.environment.outer?.scope.knows(name) === true;
  }

  column(index: number): Term {
    const { type, required, isCopy, use } = this.sources[index]!;
    use.isRead = true;
    return { ...columnTerm(index, type, required), isCopy };
  }

  unknown({ parts }: Name): QueryError {
    const names = this.sources.map(({ name }) => name);
    const known =
      names.length > 0 ? ` The columns are: ${names.slice(0, 30).join(', ')}${names.length > 30 ? ', …' : '.'}` : '';
    return new QueryError(`There is no column "${parts.join('.')}".${didYouMean(parts.at(-1)!, names) || known}`);
  }

  private find(name: string, isReachable: (source: Source) => boolean): number | undefined {
    const alike = this.sources.flatMap((source, index) =>
      sameName(source.name, name) && isReachable(source) ? index : [],
    );
    const exact = alike.filter((index) => this.sources[index]!.name === name);
    if (alike.length <= 1 || exact.length === 1) return exact[0] ?? alike[0];
    throw new QueryError(`More than one column is called "${name}". Put the name of its table before it.`);
  }
}

export const readFlags = ({ outputs }: Relation): boolean[] => outputs.map(({ use }) => use.isRead);

export const columnsOf = ({ outputs }: Plan): Term[] =>
  outputs.map(({ type, required }, index) => columnTerm(index, type, required));
