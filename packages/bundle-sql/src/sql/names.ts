import type { FlowFile, PerFlowFile } from '@headrace/sdk';
import type { Dialect } from '../dialects/dialect.ts';

/** As the database stores each part. */
export interface TableName {
  readonly catalog?: string | undefined;
  readonly schema?: string | undefined;
  readonly table: string;
}

const BARE = String.raw`[\p{L}_][\p{L}\p{N}_$]*`;
const PART = /"(?:[^"]|"")+"|`(?:[^`]|``)+`|\[(?:[^\]]|\]\])+\]|[^.]+/g;
const BARE_NAME = new RegExp(String.raw`^${BARE}(?:\.${BARE})*$`, 'u');

function storedName(part: string, dialect: Dialect): string {
  if (!/^(?:".+"|`.+`|\[.+\])$/s.test(part)) return dialect.fold(part);
  const closing = part.at(-1)!;
  return part.slice(1, -1).replaceAll(closing + closing, closing);
}

/** The parts of `sales."Order Lines"`, as the database stores them. */
const nameParts = (text: string, dialect: Dialect): string[] =>
  (text.trim().match(PART) ?? []).map((part) => storedName(part, dialect));

/** Any text as a name and nothing but a name. */
export const quoteName = (text: string, dialect: Dialect): string =>
  nameParts(text, dialect).map(dialect.quote).join('.');

/** Like `quoteName`, but leaves plain names as they are, for SQL that people read. */
export const quoteNameIfNeeded = (text: string, dialect: Dialect): string =>
  BARE_NAME.test(text.trim()) ? text : quoteName(text, dialect);

/** With `isExact`, each given part is one name, in its own case. */
export function tableName(given: TableName, isExact: boolean, dialect: Dialect): TableName {
  const partsOf = (text: string | undefined): string[] => (!text ? [] : isExact ? [text] : nameParts(text, dialect));
  const [table, schema, catalog] = partsOf(given.table).reverse();
  if (table === undefined) throw new Error('Table Name is empty.');
  return { catalog: catalog ?? partsOf(given.catalog)[0], schema: schema ?? partsOf(given.schema)[0], table };
}

/** A name that the flow itself spells is SQL. One that comes from attributes is data, and so only ever a name. */
export function nameFrom(setting: PerFlowFile<string>, flowFile: FlowFile | undefined, dialect: Dialect): string {
  return setting.isConstant || !flowFile ? setting() : quoteNameIfNeeded(setting(flowFile), dialect);
}

/** The same for a list. */
export function namesFrom(
  setting: PerFlowFile<string[]> | undefined,
  flowFile: FlowFile | undefined,
  dialect: Dialect,
): string[] {
  const names = setting?.(flowFile) ?? [];
  if (setting?.isConstant || !flowFile) return names;
  return names.map((name) => (name === '*' ? name : quoteNameIfNeeded(name, dialect)));
}
