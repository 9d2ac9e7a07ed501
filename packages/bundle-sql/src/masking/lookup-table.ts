import type { ProcessorContext } from '@headrace/sdk';
import { earlyCommit } from '../pools/early-commit.ts';
import type { PooledDatabase } from '../pools/pooled-database.ts';
import { textOf } from '../results/result-fields.ts';
import { quoteName } from '../sql/names.ts';
import { ValueTrie, type Passage } from './value-trie.ts';

/** A table that is not cached is searched this many values at a time. */
const SLICE_SIZE = 50_000;
/** Room for a longer value than any seen, which may be added while a table is not cached. */
const LEAST_DEPTH = 2048;

export interface TableSettings {
  readonly table: string;
  readonly column: string;
  readonly wholeWords: boolean;
  readonly cacheSize: number;
  /** In milliseconds. */
  readonly expiry: number;
}

/** The values of one column: in memory if the cache has room for all, and otherwise read anew for each search. */
export class LookupTable {
  private readonly database: PooledDatabase;
  private readonly settings: TableSettings;
  private readonly context: ProcessorContext;
  private readonly commitIfNeeded: ReturnType<typeof earlyCommit>;
  private cached: ValueTrie | undefined;
  private depth = LEAST_DEPTH;
  private expiresAt = -Infinity;

  constructor(database: PooledDatabase, settings: TableSettings, context: ProcessorContext) {
    this.database = database;
    this.settings = settings;
    this.context = context;
    this.commitIfNeeded = earlyCommit(context, 'reader');
  }

  get isCached(): boolean {
    return this.cached !== undefined;
  }

  /** How much text a match and the character after it can take. */
  get lookahead(): number {
    return this.depth * 2 + 2;
  }

  /** Makes a promise only if what is known has expired. */
  refresh(): Promise<void> | undefined {
    return performance.now() < this.expiresAt ? undefined : this.load();
  }

  forget(): void {
    this.expiresAt = -Infinity;
  }

  /** Adds their matches to the passages. */
  search(passages: readonly Passage[]): Promise<void> | undefined {
    const searchWith = (trie: ValueTrie): void => {
      for (const passage of passages) trie.find(passage, this.settings.wholeWords);
    };
    if (this.cached) return void searchWith(this.cached);
    return this.scan(SLICE_SIZE, searchWith).then(searchWith);
  }

  private async load(): Promise<void> {
    const { cacheSize, expiry, table } = this.settings;
    const size = Math.max(cacheSize, SLICE_SIZE);
    let isWhole = true;
    this.cached = undefined;
    const trie = await this.scan(size, () => (isWhole = false));
    if (trie.count === 0) this.context.log.warn(`The table ${table} has no values, so nothing is masked.`);
    if (isWhole && trie.count <= cacheSize) this.cached = trie;
    this.expiresAt = performance.now() + expiry;
  }

  /** Passes on each `size` values that more follow, and returns the last. */
  private async scan(size: number, onFull: (trie: ValueTrie) => void): Promise<ValueTrie> {
    const session = await this.database.session(this.context.transaction);
    const [table, column] = [this.settings.table, this.settings.column].map((name) => quoteName(name, session.dialect));
    let trie = new ValueTrie();
    const add = (value: string): void => {
      if (value === '') return;
      if (trie.count === size) {
        onFull(trie);
        trie = new ValueTrie();
        this.context.progress();
      }
      trie.add(value);
      this.depth = Math.max(this.depth, trie.depth);
    };
    await session.atomically(() =>
      session.run(
        { sql: `SELECT ${column} FROM ${table} WHERE ${column} IS NOT NULL` },
        { columns: () => {}, rows: (rows) => rows.values(0).forEach((value) => add(textOf(value ?? '').trim())) },
      ),
    );
    await this.commitIfNeeded(session);
    return trie;
  }
}
