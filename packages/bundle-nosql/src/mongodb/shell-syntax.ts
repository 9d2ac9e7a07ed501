import { parseJson, type JsonValue } from '@headrace/expression/json';

const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'`;
const CALL = String.raw`(?:new\s+)?(\w+)\s*\(((?:${QUOTED}|[^()"'])*)\)`;
const NAME = String.raw`([A-Za-z_$][\w$.]*)(?=\s*:)`;
const PATTERN = String.raw`/([^/\\]*(?:\\.[^/\\]*)*)/([a-z]*)`;
const LAST_COMMA = String.raw`,(?=\s*[}\]])`;
// A word that is none of the others is skipped whole, or each of its letters would start a search.
const TOKEN = new RegExp(String.raw`(${QUOTED})|${CALL}|${NAME}|${PATTERN}|(${LAST_COMMA})|[\w$.]+`, 'gs');

const date = ([at]: JsonValue[]): object => ({
  $date: typeof at === 'string' ? at : { $numberLong: digits(at ?? Date.now()) },
});

const digits = (value: JsonValue | undefined): string => (value as { text?: string }).text ?? String(value as number);

const CONSTRUCTORS: Readonly<Record<string, (values: JsonValue[]) => object>> = {
  ObjectId: ([id]) => ({ $oid: id }),
  ISODate: date,
  Date: date,
  NumberInt: ([number]) => ({ $numberInt: digits(number) }),
  NumberLong: ([number]) => ({ $numberLong: digits(number) }),
  NumberDecimal: ([number]) => ({ $numberDecimal: digits(number) }),
  UUID: ([id]) => ({ $uuid: id }),
  BinData: ([type, base64]) => ({ $binary: { base64, subType: Number(type).toString(16) } }),
  Timestamp: ([t, i]) => ({ $timestamp: { t, i } }),
  RegExp: ([pattern, options = '']) => ({ $regularExpression: { pattern, options } }),
  MinKey: () => ({ $minKey: 1 }),
  MaxKey: () => ({ $maxKey: 1 }),
};

const doubleQuoted = (text: string): string =>
  `"${text.slice(1, -1).replace(/\\.|"/gs, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part))}"`;

function toJson(text: string): string {
  return text.replace(TOKEN, (token, ...groups: (string | undefined)[]) => {
    const [quoted, called, values, name, pattern, options = '', lastComma] = groups;
    if (quoted) return doubleQuoted(quoted);
    if (name) return `"${name}"`;
    if (pattern) return JSON.stringify(CONSTRUCTORS.RegExp!([pattern, options]));
    if (!called) return lastComma ? '' : token;
    if (!Object.hasOwn(CONSTRUCTORS, called)) throw new Error(`${called}(…) is not a kind of value that MongoDB has.`);
    return JSON.stringify(CONSTRUCTORS[called]!(parseJson(`[${toJson(values!)}]`) as JsonValue[]));
  });
}

/** Reads JSON as the MongoDB shell writes it, with bare names, single quotes and `ObjectId(…)`, into Extended JSON. */
export function parseShellJson(text: string): JsonValue {
  try {
    return parseJson(text);
  } catch {
    return parseJson(toJson(text));
  }
}
