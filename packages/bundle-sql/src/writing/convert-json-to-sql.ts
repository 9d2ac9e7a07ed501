import { randomUUID } from 'node:crypto';
import { isJsonContainer, isJsonObject, members, stringifyJson, type JsonValue } from '@headrace/expression/json';
import { DataLossError, defineProcessor, FlowFileSpool, property, type FlowFile } from '@headrace/sdk';
import { jsonCodec } from '@headrace/sdk/json';
import { JdbcType } from '@headrace/sdk/pool';
import type { Dialect, Table, TableColumn } from '../dialects/dialect.ts';
import { insertInto } from '../dialects/standard.ts';
import { earlyCommit } from '../pools/early-commit.ts';
import { databaseOf } from '../pools/pooled-database.ts';
import { poolProperty } from '../properties.ts';
import { familyOf, isNumeric } from '../sql/families.ts';
import { quoteNameIfNeeded } from '../sql/names.ts';
import { rethrowIfLost } from '../sql/sql-error.ts';
import { deleteSql, updateSql } from './row-plan.ts';
import {
  matchingProperties,
  schemaCacheProperty,
  targetProperties,
  TargetTable,
  type Pairing,
} from './target-table.ts';

const OPERATIONS = ['INSERT', 'UPDATE', 'DELETE'] as const;
const BY_ATTRIBUTE = 'Use statement.type Attribute';

/** The statement for objects with the same members, and which of them are its arguments. */
type Shape = (values: readonly JsonValue[]) => { readonly sql: string; readonly bound: readonly Pairing[] };

function argumentText(value: JsonValue, { name, type, precision }: TableColumn): string | undefined {
  if (value === null) return undefined;
  if (typeof value === 'boolean' && (type === 'BIT' || isNumeric(familyOf(type)))) return value ? '1' : '0';
  const text = isJsonContainer(value) ? stringifyJson(value) : String(value);
  if (type.endsWith('CHAR') && precision > 0 && text.length > precision && Array.from(text).length > precision) {
    throw new DataLossError(`A value is longer than the ${precision} characters of column "${name}".`);
  }
  return text;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ConvertJSONToSQL',
  summary: 'Makes a statement for PutSQL from a JSON object, or from each in an array.',
  differences: [
    'Text that is too long for its column fails, where NiFi shortens it.',
    'An object or array becomes its JSON text, not empty text.',
    'In a DELETE, a null matches null. In an UPDATE, a key without a member always fails.',
  ],
  effect: 'reads',
  properties: {
    pool: { ...poolProperty, name: 'JDBC Connection Pool' },
    statementType: property.oneOf('Statement Type', [...OPERATIONS, BY_ATTRIBUTE], {
      required: true,
      description: 'The kind of statement.',
    }),
    ...targetProperties,
    ...matchingProperties,
    updateKeys: property.list('Update Keys', {
      expressions: 'flowfile',
      description: 'The columns that identify a row in an UPDATE. By default, the primary key.',
    }),
    prefix: property.text('SQL Parameter Attribute Prefix', {
      default: 'sql',
      formerly: 'jts-sql-param-attr-prefix',
      expressions: 'flowfile',
      description: 'What the names of the attributes start with.',
    }),
    schemaCache: schemaCacheProperty,
  },
  relationships: ['sql', 'original', 'failure'],
  writes: {
    '<prefix>.args.N.type': 'The JDBC type of each argument.',
    '<prefix>.args.N.value': 'Its value, unless that is null.',
    '<prefix>.table': 'The table.',
    '<prefix>.catalog': 'The catalog, if one is set.',
    'mime.type': '`text/plain`.',
    'fragment.identifier': 'The same for all statements from one FlowFile.',
    'fragment.index': 'The number of the statement, from 0.',
    'fragment.count': 'The number of statements.',
  },
  create(values, context) {
    const target = new TargetTable(values, context.log);
    const commitIfNeeded = earlyCommit(context, 'reader');

    function shapeOf(names: readonly string[], flowFile: FlowFile, table: Table, dialect: Dialect): Shape {
      const type = values.statementType === BY_ATTRIBUTE ? flowFile.attribute('statement.type') : values.statementType;
      const given = Object.values(target.nameFor(flowFile)).filter(Boolean) as string[];
      const tableSql = values.quotesTable ? table.sql : given.map((part) => quoteNameIfNeeded(part, dialect)).join('.');
      const spell = ({ column: { name } }: Pairing): string =>
        !values.quotesColumns && /^[a-z_]\w*$/i.test(name) && dialect.fold(name) === name ? name : dialect.quote(name);
      const pairs = target.pair(names, table);
      if (type?.toUpperCase() === 'UPDATE') {
        const [changed, keys] = target.splitForUpdate(pairs, table, values.updateKeys?.(flowFile));
        const statement = {
          sql: updateSql(tableSql, changed.map(spell), keys.map(spell)),
          bound: [...changed, ...keys],
        };
        return () => statement;
      }
      target.checkRequired(pairs, table);
      const columns = pairs.map(spell);
      if (type?.toUpperCase() === 'INSERT') {
        const statement = {
          sql: insertInto(tableSql, columns, `(${columns.map(() => '?').join(', ')})`),
          bound: pairs,
        };
        return () => statement;
      }
      if (type?.toUpperCase() !== 'DELETE') {
        throw new Error(`The attribute statement.type is "${type ?? ''}". Use ${OPERATIONS.join(', ')}.`);
      }
      return (row) => ({
        sql: deleteSql(
          tableSql,
          columns,
          pairs.map(({ index }) => row[index]),
        ),
        bound: pairs.filter(({ index }) => row[index] !== null),
      });
    }

    async function convert(flowFile: FlowFile, identifier: string): Promise<FlowFileSpool> {
      const json = flowFile.content.as(jsonCodec);
      const session = await databaseOf(values.pool, flowFile).session(context.transaction);
      const table = await target.require(session, flowFile);
      await commitIfNeeded(session);
      const prefix = values.prefix(flowFile);
      const objects = Array.isArray(json) ? json : [json];
      const parent = flowFile.withAttributes({
        'mime.type': 'text/plain',
        [`${prefix}.table`]: values.table(flowFile),
        [`${prefix}.catalog`]: values.catalog?.(flowFile),
        'fragment.identifier': identifier,
        'fragment.count': objects.length,
      });
      const argumentNames = table.columns.flatMap((_, index) =>
        ['type', 'value'].map((part) => `${prefix}.args.${index + 1}.${part}`),
      );
      const attributeNames = ['fragment.index', ...argumentNames];
      const statements = new FlowFileSpool(() => context.newContent());
      const shapes = new Map<string, Shape>();
      for (const [number, object] of objects.entries()) {
        if (!isJsonObject(object)) throw new Error(`Item ${number + 1} of the JSON is not an object.`);
        const entries = members(object);
        const [names, row] = [entries.map(([name]) => name), entries.map(([, value]) => value)];
        const key = JSON.stringify(names);
        if (!shapes.has(key)) shapes.set(key, shapeOf(names, flowFile, table, session.dialect));
        const { sql, bound } = shapes.get(key)!(row);
        const texts = bound.flatMap(({ index, column }) => [JdbcType[column.type], argumentText(row[index]!, column)]);
        statements.push(parent.child(sql, attributeNames, [number, ...texts]));
      }
      return statements;
    }

    return async function* (flowFile, to) {
      const identifier = randomUUID();
      let statements;
      try {
        statements = await convert(flowFile, identifier);
      } catch (error) {
        rethrowIfLost(error);
        return to.failure(flowFile, error);
      }
      let count = 0;
      for (const statement of statements) {
        to.sql(statement);
        if (++count % 256 === 0) yield;
      }
      to.original(flowFile.withAttributes({ 'fragment.identifier': identifier, 'fragment.count': count }));
    };
  },
});
