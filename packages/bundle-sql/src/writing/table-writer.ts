import type { RecordBatch, RecordReader, Schema } from '@headrace/records';
import { LRUCache } from 'lru-cache';
import type { Table } from '../dialects/dialect.ts';
import type { Parameter, Statement } from '../drivers/connection.ts';
import type { Session } from '../pools/session.ts';
import { CopyText } from './copy-text.ts';
import { planRows, rowOf, type Operation, type RowPlan, type RowSettings } from './row-plan.ts';
import type { TargetTable } from './target-table.ts';

/** For fewer records, the round trip of a COPY costs more than it saves. */
const LEAST_FOR_COPY = 100;
const ROWS_HELD = 2000;

export type Planner = (operation: Operation, schema: Schema) => RowPlan;

/** Gathers changes to tables, in order, and sends them in few statements. It belongs within `session.write`. */
export class TableWriter {
  readonly counts = new Map<Operation, number>();
  private readonly session: Session;
  private readonly target: TargetTable;
  private readonly progress: () => void;
  private readonly plans = new LRUCache<string, RowPlan>({ max: 100 });
  private statements: Statement[] = [];
  private plan: RowPlan | undefined;
  private rows: Parameter[][] = [];
  private held = 0;

  constructor(session: Session, target: TargetTable, progress: () => void) {
    this.session = session;
    this.target = target;
    this.progress = progress;
  }

  /** FlowFiles with equal fields get one plan, and so share statements. */
  planner(table: Table, settings: RowSettings): Planner {
    const { target, session } = this;
    const prefix = table.sql + JSON.stringify(settings);
    let last: { schema: Schema; plan: RowPlan } | undefined;
    return (operation, schema) => {
      if (last?.schema === schema && last.plan.operation === operation) return last.plan;
      const fields = schema.fields.map(({ name }) => name);
      const key = prefix + operation + JSON.stringify(fields);
      const plan =
        this.plans.get(key) ?? planRows(operation, fields, { target, table, dialect: session.dialect }, settings);
      this.plans.set(key, plan);
      last = { schema, plan };
      return plan;
    };
  }

  /** Returns the number of records. */
  async writeAll(reader: RecordReader, operation: Operation, planner: Planner): Promise<number> {
    let offset = 0;
    for (let batch = reader.read(); batch; batch = reader.read()) {
      const plan = planner(operation, batch.schema);
      if (plan.copy && batch.length >= LEAST_FOR_COPY) return this.copy(plan, batch, reader, offset);
      for (let row = 0; row < batch.length; row++) this.addRow(plan, batch, row, offset);
      offset += batch.length;
      await this.flushIfFull();
    }
    return offset;
  }

  addRow(plan: RowPlan, batch: RecordBatch, row: number, offset: number): void {
    if (plan !== this.plan) this.seal();
    this.plan = plan;
    this.rows.push(rowOf(plan, batch, row, offset));
    this.held++;
  }

  addStatement(sql: string): void {
    this.seal();
    this.statements.push({ sql });
    this.held++;
  }

  flushIfFull(): Promise<void> | undefined {
    return this.held >= ROWS_HELD || this.weighsMuch() ? this.flush() : undefined;
  }

  async flush(): Promise<void> {
    this.seal();
    this.held = 0;
    await this.session.runAll(this.statements.splice(0));
    this.progress();
  }

  /** The last row stands for all. */
  private weighsMuch(): boolean {
    const isLarge = (value: Parameter): boolean =>
      (typeof value === 'string' || value instanceof Uint8Array) && value.length > 4096;
    return this.rows.at(-1)?.some(isLarge) ?? false;
  }

  private seal(): void {
    if (this.rows.length === 0) return;
    this.count(this.plan!, this.rows.length);
    this.statements = this.statements.concat(this.plan!.statements(this.rows));
    this.rows = [];
  }

  private count({ operation }: RowPlan, rows: number): void {
    this.counts.set(operation, (this.counts.get(operation) ?? 0) + rows);
  }

  private async copy(plan: RowPlan, first: RecordBatch, reader: RecordReader, start: number): Promise<number> {
    await this.flush();
    const { progress } = this;
    const text = new CopyText(plan.bindings);
    let offset = start;
    function* chunks(): Generator<Buffer, void> {
      for (let batch: RecordBatch | undefined = first; batch; batch = reader.read()) {
        yield text.encode(batch, offset);
        offset += batch.length;
        progress();
      }
    }
    await this.session.copy(plan.copy!, chunks());
    this.count(plan, offset - start);
    return offset;
  }
}
