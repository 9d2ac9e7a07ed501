import { Decimal, fromJs, isArrayValue, isMapValue, Moment, recordOf, type Value } from '@headrace/records';

/** JSON, with `{"$": kind, "value": …}` for what JSON cannot hold exactly. */
export function toWire(value: Value): unknown {
  if (typeof value === 'bigint') return { $: 'integer', value: String(value) };
  if (value === null || typeof value !== 'object') return value;
  if (value instanceof Decimal) return { $: 'decimal', value: value.toString() };
  if (value instanceof Moment) return value.toString();
  if (value instanceof Uint8Array) return { $: 'bytes', value: Buffer.from(value).toString('base64') };
  if (isArrayValue(value)) return value.map(toWire);
  const entries = [...value.entries()].map(([name, item]) => [name, toWire(item)] as const);
  return { $: isMapValue(value) ? 'map' : 'record', value: entries };
}

export function fromWire(wire: unknown): Value {
  if (Array.isArray(wire)) return wire.map(fromWire);
  if (wire === null || typeof wire !== 'object') return wire as Value;
  const { $: kind, value } = wire as { $: string; value: never };
  if (kind === 'integer') return fromJs(BigInt(value));
  if (kind === 'decimal') return Decimal.parse(value)!;
  if (kind === 'time') return new Moment('timestamp', value);
  if (kind === 'bytes') return Buffer.from(value, 'base64');
  const entries = (value as [string, unknown][]).map(([name, item]) => [name, fromWire(item)] as const);
  return kind === 'map' ? new Map(entries) : recordOf(entries);
}
