import { notFound } from '../errors.ts';
import type { Sql, SqlValue } from './database.ts';

type Filter<Column extends string> = Partial<Record<Column | 'id', SqlValue>>;

function where(filter: Filter<string>): string {
  const conditions = Object.keys(filter).map((column) => `${column} = ?`);
  return conditions.length > 0 ? `WHERE ${conditions.join(' AND ')}` : '';
}

const valuesOf = (filter: Filter<string>): SqlValue[] => Object.values(filter) as SqlValue[];

/** Entities as JSON documents, beside the few columns that they are found by. */
export class Table<Entity extends { readonly identifier: string }, Column extends string> {
  readonly #name: string;
  readonly #noun: string;
  readonly #columns: (entity: Entity) => Record<Column, SqlValue>;

  constructor(name: string, noun: string, columns: (entity: Entity) => Record<Column, SqlValue>) {
    this.#name = name;
    this.#noun = noun;
    this.#columns = columns;
  }

  async list(sql: Sql, filter: Filter<Column> = {}): Promise<Entity[]> {
    const statement = `SELECT document FROM ${this.#name} ${where(filter)}`;
    const rows = await sql.query<{ document: string }>(statement, ...valuesOf(filter));
    return rows.map(({ document }) => JSON.parse(document) as Entity);
  }

  async find(sql: Sql, filter: Filter<Column>): Promise<Entity | undefined> {
    return (await this.list(sql, filter))[0];
  }

  async get(sql: Sql, id: string): Promise<Entity> {
    const [entity] = await this.list(sql, { id } as Filter<Column>);
    if (!entity) throw notFound(`There is no ${this.#noun} with the identifier "${id}".`);
    return entity;
  }

  /** Inserts or replaces. */
  async save(sql: Sql, entity: Entity): Promise<Entity> {
    const row = { ...this.#columns(entity), document: JSON.stringify(entity) };
    const columns = Object.keys(row);
    await sql.query(
      `INSERT INTO ${this.#name} (id, ${columns.join()}) VALUES (?${', ?'.repeat(columns.length)})
       ON CONFLICT (id) DO UPDATE SET ${columns.map((column) => `${column} = excluded.${column}`).join()}`,
      entity.identifier,
      ...valuesOf(row),
    );
    return entity;
  }

  async delete(sql: Sql, filter: Filter<Column>): Promise<void> {
    await sql.query(`DELETE FROM ${this.#name} ${where(filter)}`, ...valuesOf(filter));
  }
}
