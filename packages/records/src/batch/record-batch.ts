import { perSchema, type Field, type Schema } from '../schema/schema.ts';
import { sameType, types } from '../schema/types.ts';
import { failedAt } from '../values/coerce.ts';
import type { TimeFormats } from '../values/moment.ts';
import { RecordValue, sameValue, type Extras, type Value } from '../values/value.ts';
import { Column, type Rows } from './column.ts';

/** What a reader knows of its records beyond their fields. */
export interface Provenance {
  readonly extras?: ((row: number) => Extras | undefined) | undefined;
  /** What `RecordValue.original` holds, made when a writer asks. Null where writing the fields gives the same. */
  readonly originals?: (() => Column) | undefined;
}

const NOTHING: Provenance = {};

/** For each source schema, where it has the fields of a target schema. */
const matches = perSchema((target) => perSchema((source) => target.fields.map((each) => source.match(each))));

/**
 * Some records of one schema, a column for each field: the one form in which readers, processors and writers meet.
 * It is immutable. Columns that are passed on untouched are never decoded, so prefer the methods that share them.
 */
export class RecordBatch {
  declare readonly schema: Schema;
  declare readonly columns: readonly Column[];
  declare readonly length: number;
  declare readonly provenance: Provenance;

  /** To project, rename or compute, pass any columns of equal length with a schema that describes them. */
  constructor(schema: Schema, columns: readonly Column[], length: number, provenance = NOTHING) {
    this.schema = schema;
    this.columns = columns;
    this.length = length;
    this.provenance = provenance;
  }

  /** From arrays of values in the schema's order, which are of the fields' types already. */
  static fromRows(
    schema: Schema,
    rows: readonly (readonly (Value | undefined)[])[],
    provenance?: Provenance,
  ): RecordBatch {
    const columns = schema.fields.map(({ type }, index) =>
      Column.of(
        type,
        rows.map((row) => row[index]),
      ),
    );
    return new RecordBatch(schema, columns, rows.length, provenance);
  }

  /** The records must all be of `schema`; `coerce` makes them so. */
  static fromRecords(schema: Schema, records: readonly RecordValue[]): RecordBatch {
    return RecordBatch.fromRows(
      schema,
      records.map(({ values }) => values),
      {
        extras: records.some(({ extras }) => extras) ? (row) => records[row]!.extras : undefined,
        originals: records.some(({ original }) => original)
          ? () =>
              Column.of(
                types.string,
                records.map(({ original }) => original),
              )
          : undefined,
      },
    );
  }

  /** By name or alias. */
  column(name: string): Column | undefined {
    return this.columns[this.schema.indexOf(name)];
  }

  /** Decodes everything: an array of values for each record. */
  rows(): Value[][] {
    const columns = this.columns.map((column) => column.values());
    return Array.from({ length: this.length }, (_, row) => columns.map((values) => values[row]!));
  }

  /** Decodes everything. */
  records(): RecordValue[] {
    const { extras } = this.provenance;
    const originals = this.provenance.originals?.();
    return Array.from({ length: this.length }, (_, row) => {
      const values = this.columns.map((column) => column.find(row));
      return new RecordValue(
        this.schema,
        values,
        extras?.(row),
        (originals?.find(row) ?? undefined) as string | undefined,
      );
    });
  }

  /** The given rows, in that order. The array is kept. */
  select(rows: Rows): RecordBatch {
    const { extras, originals } = this.provenance;
    return new RecordBatch(
      this.schema,
      this.columns.map((column) => column.select(rows)),
      rows.length,
      {
        extras: extras && ((row) => extras(rows[row]!)),
        originals: originals && (() => originals().select(rows)),
      },
    );
  }

  slice(start: number, end = this.length): RecordBatch {
    const length = Math.max(Math.min(end, this.length) - start, 0);
    if (length === this.length) return this;
    const { extras } = this.provenance;
    const originals = this.provenance.originals?.();
    return new RecordBatch(
      this.schema,
      this.columns.map((column) => column.slice(start, start + length)),
      length,
      {
        extras: extras && ((row) => extras(start + row)),
        originals: originals && (() => originals.slice(start, start + length)),
      },
    );
  }

  /**
   * Replaces a column, or with the next free index adds one. Pass the resulting `schema`, made once and not for each
   * batch, if a field is new or its type changes.
   */
  withColumn(index: number, column: Column, schema = this.schema): RecordBatch {
    const { extras, originals } = this.provenance;
    const former = this.columns[index];
    const columns = [...this.columns];
    columns[index] = column;
    let kept: Column | undefined;
    const unchanged = (): Column => {
      if (kept) return kept;
      const texts = originals!();
      const isKept = (row: number): boolean => !texts.isNull(row) && sameValue(former!.get(row), column.get(row));
      return (kept = Column.of(
        types.string,
        Array.from({ length: this.length }, (_, row) => (isKept(row) ? texts.get(row) : null)),
      ));
    };
    const keepsOriginals = originals !== undefined && schema.equals(this.schema);
    return new RecordBatch(schema, columns, this.length, { extras, originals: keepsOriginals ? unchanged : undefined });
  }

  /**
   * The same records under another schema: fields are matched by name and alias, and defaults filled in. Each column
   * keeps the type that it had until `coerced` is called.
   */
  alignedTo(schema: Schema): RecordBatch {
    if (schema.equals(this.schema)) return this.withDefaults();
    const indexes = matches(schema)(this.schema);
    const columns = schema.fields.map((each, index) => this.columns[indexes[index]!] ?? this.fromExtras(each));
    return new RecordBatch(schema, columns, this.length, { extras: this.provenance.extras }).withDefaults();
  }

  /** With each column converted to the type of its field. */
  coerced(formats?: TimeFormats): RecordBatch {
    const { fields } = this.schema;
    if (this.columns.every((column, index) => sameType(column.type, fields[index]!.type))) return this;
    const columns = fields.map(({ name, type }, index) => {
      try {
        return this.columns[index]!.as(type, formats);
      } catch (cause) {
        throw failedAt(`Field "${name}"`, cause);
      }
    });
    return new RecordBatch(this.schema, columns, this.length, this.provenance);
  }

  /** With the fields' defaults in place of nulls. Readers call it last. */
  withDefaults(): RecordBatch {
    const { fields } = this.schema;
    if (fields.every(({ defaultValue }) => defaultValue === null)) return this;
    const columns = this.columns.map((column, index) => {
      const { defaultValue, type } = fields[index]!;
      let row = defaultValue === null ? this.length : 0;
      while (row < this.length && !column.isNull(row)) row++;
      return row === this.length ? column : column.as(type).map(type, (value) => value ?? defaultValue);
    });
    return new RecordBatch(this.schema, columns, this.length, this.provenance);
  }

  private fromExtras({ name, aliases, type }: Field): Column {
    const { extras } = this.provenance;
    const missing = Column.repeat(type, undefined, this.length);
    if (extras === undefined) return missing;
    return missing.map(types.any, (_, row) => {
      const found = extras(row);
      return found?.get([name, ...aliases].find((each) => found.has(each)) ?? name);
    });
  }
}
