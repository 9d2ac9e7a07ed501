// AMQP 1.0 values with their types, and what Java makes of them.
import { doubleToString, floatToString } from '@headrace/java-compat';
import rhea from 'rhea';

export interface Typed {
  readonly type: { readonly name: string };
  readonly value: unknown;
  readonly descriptor?: Typed;
}

interface Reader {
  position: number;
  remaining(): number;
  read(): Typed;
  read_fixed_width(type: Typed['type']): unknown;
}

const { Reader } = rhea.types as unknown as { Reader: new (bytes: Buffer) => Reader };

export class ExactReader extends Reader {
  declare private readonly buffer: Buffer;

  override read_fixed_width(type: Typed['type']): unknown {
    const start = this.position;
    const value = super.read_fixed_width(type);
    if (type.name === 'Long') return this.buffer.readBigInt64BE(start);
    return type.name === 'Ulong' ? this.buffer.readBigUInt64BE(start) : value;
  }
}

export const isMap = ({ type }: Typed): boolean => type.name.startsWith('Map');
export const isList = ({ type }: Typed): boolean => /^(List|Array)/.test(type.name);
export const itemsOf = (list: Typed | undefined): readonly Typed[] => (list?.value ?? []) as Typed[];

export function entriesOf(map: Typed | undefined): [string, Typed][] {
  const items = itemsOf(map);
  return Array.from({ length: items.length / 2 }, (_, at) => [textOf(items[2 * at]!), items[2 * at + 1]!]);
}

export function textOf(typed: Typed): string {
  const { type, value } = typed;
  if (typeof value === 'string') return value;
  if (type.name === 'Double') return doubleToString(value as number);
  if (type.name === 'Float') return floatToString(value as number);
  if (type.name === 'Boolean') return String(Boolean(value));
  if (type.name === 'CharUTF32') return String.fromCodePoint(value as number);
  if (value instanceof Date) return String(value.getTime());
  if (Array.isArray(value)) return jsonOf(typed);
  if (!Buffer.isBuffer(value)) return String(value);
  const hex = value.toString('hex');
  return type.name === 'Uuid' ? hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-') : hex;
}

export function jsonOf(typed: Typed): string {
  const { type, value } = typed;
  if (isMap(typed))
    return `{${entriesOf(typed)
      .map(([name, item]) => `${JSON.stringify(name)}:${jsonOf(item)}`)
      .join()}}`;
  if (isList(typed)) return `[${itemsOf(typed).map(jsonOf).join()}]`;
  if (type.name.startsWith('Vbin')) return `[${Int8Array.from(value as Buffer).join()}]`;
  const isText = typeof value === 'string' || Buffer.isBuffer(value) || type.name === 'CharUTF32';
  return isText || (typeof value === 'number' && !Number.isFinite(value))
    ? JSON.stringify(textOf(typed))
    : textOf(typed);
}

/** Java's modified UTF-8, after its length in two bytes. */
function dataText(text: string): Buffer {
  const bytes: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > 0 && unit < 0x80) bytes.push(unit);
    else if (unit < 0x800) bytes.push(0xc0 | (unit >> 6), 0x80 | (unit & 0x3f));
    else bytes.push(0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f));
  }
  if (bytes.length > 0xffff) throw new Error('A text in a stream message is longer than 65,535 bytes.');
  return Buffer.from([bytes.length >> 8, bytes.length & 0xff, ...bytes]);
}

/** As Java's `DataOutput` writes it. */
export function dataOf({ type, value }: Typed): Buffer {
  if (typeof value === 'string') return dataText(value);
  if (type.name.startsWith('Vbin')) return value as Buffer;
  const bytes = Buffer.alloc(8);
  switch (type.name.replace('Small', '')) {
    case 'True':
    case 'False':
    case 'Boolean':
    case 'Byte':
      return Buffer.of(Number(value));
    case 'Short':
      return bytes.subarray(0, bytes.writeInt16BE(value as number));
    case 'CharUTF32':
      return bytes.subarray(0, bytes.writeUInt16BE(value as number));
    case 'Int':
      return bytes.subarray(0, bytes.writeInt32BE(value as number));
    case 'Long':
      return bytes.subarray(0, bytes.writeBigInt64BE(BigInt(value as number)));
    case 'Float':
      return bytes.subarray(0, bytes.writeFloatBE(value as number));
    case 'Double':
      return bytes.subarray(0, bytes.writeDoubleBE(value as number));
    default:
      throw new Error(`A stream message holds a value of type ${type.name}, which has no form as bytes.`);
  }
}
