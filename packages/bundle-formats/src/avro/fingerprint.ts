import { createHash } from 'node:crypto';

interface AvroJson {
  readonly type: string;
  readonly name?: string;
  readonly namespace?: string;
  readonly fields?: readonly { readonly name: string; readonly type: AnyType }[];
  readonly symbols?: readonly string[];
  readonly items?: AnyType;
  readonly values?: AnyType;
  readonly size?: number;
}

type AnyType = string | AvroJson | AnyType[];

const PRIMITIVE = /^(?:null|boolean|int|long|float|double|bytes|string)$/;
const NAMED = /^(?:record|error|enum|fixed)$/;
const EMPTY_CRC = 0xc15d213aa4d7a795n;

const fullName = (name: string, namespace: string | undefined): string =>
  namespace && !name.includes('.') ? `${namespace}.${name}` : name;

/** The Parsing Canonical Form of Avro's specification. */
function canonical(json: AnyType, outer: string | undefined): unknown {
  if (typeof json === 'string') return PRIMITIVE.test(json) ? json : fullName(json, outer);
  if (Array.isArray(json)) return json.map((branch) => canonical(branch, outer));
  const { type, items, values } = json;
  if (type === 'array') return { type, items: canonical(items!, outer) };
  if (type === 'map') return { type, values: canonical(values!, outer) };
  if (!NAMED.test(type)) return canonical(type, outer);
  const name = fullName(json.name!, json.namespace ?? outer);
  const namespace = name.slice(0, Math.max(name.lastIndexOf('.'), 0));
  const fields = json.fields?.map((field) => ({ name: field.name, type: canonical(field.type, namespace) }));
  return { name, type: fields ? 'record' : type, fields, symbols: json.symbols, size: json.size };
}

function crc64(bytes: Buffer): Buffer {
  let crc = EMPTY_CRC;
  for (const byte of bytes) {
    crc ^= BigInt(byte);
    for (let bit = 0; bit < 8; bit++) crc = (crc >> 1n) ^ (crc & 1n ? EMPTY_CRC : 0n);
  }
  const result = Buffer.alloc(8);
  result.writeBigUInt64LE(crc);
  return result;
}

/** The attributes that describe a valid schema. */
export function describeSchema(text: string, algorithm: string): Record<string, string> {
  const form = canonical(JSON.parse(text) as AnyType, undefined) as AnyType;
  const bytes = Buffer.from(JSON.stringify(form));
  const digest = algorithm === 'CRC-64-AVRO' ? crc64(bytes) : createHash(algorithm).update(bytes).digest();
  const { type, name = type }: AvroJson =
    typeof form === 'string' ? { type: form } : Array.isArray(form) ? { type: 'union' } : form;
  return { 'schema.type': type, 'schema.name': name.split('.').at(-1)!, 'schema.fingerprint': digest.toString('hex') };
}
