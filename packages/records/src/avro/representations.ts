// How dates, times and decimals are held in binary formats. Parquet holds them as Avro does.
import { dayMillis } from '@headrace/java-compat';
import { DataLossError } from '@headrace/sdk';
import type { DataType } from '../schema/types.ts';
import { Decimal } from '../values/decimal.ts';
import { Moment } from '../values/moment.ts';
import { integerValue } from '../values/value.ts';

type Whole = number | bigint;

/** From two's complement, the highest byte first. */
export function decimalFromBytes(bytes: Buffer, scale: number): Decimal {
  const { length } = bytes;
  if (length > 0 && length <= 6) return new Decimal(BigInt(bytes.readIntBE(0, length)), scale);
  return new Decimal(BigInt.asIntN(length * 8, BigInt(`0x0${bytes.toString('hex')}`)), scale);
}

/** Two's complement, in `size` bytes or else as few as it takes. */
export function integerToBytes(value: bigint, size?: number): Buffer {
  const needed = ((value < 0n ? ~value : value).toString(2).length >> 3) + 1;
  size ??= needed;
  if (needed > size) throw new DataLossError(`The number does not fit in ${size} bytes.`);
  const hex = BigInt.asUintN(size * 8, value).toString(16);
  return Buffer.from(hex.padStart(size * 2, '0'), 'hex');
}

/** Only a schema that somebody declared may round. */
export function unscaledValue(value: Decimal, precision: number, scale: number, mayRound: boolean): bigint {
  const scaled = value.scale === scale ? value : value.withScale(scale);
  if (scaled.precision > precision || (!mayRound && value.scale > scale && scaled.compare(value) !== 0)) {
    throw new DataLossError(
      `${value.toPlainString()} does not fit decimal(${precision}, ${scale}). Give the writer a schema with a wider one.`,
    );
  }
  return scaled.unscaled;
}

/** From days for a date, and otherwise from units of which `perMilli` make a millisecond. */
export function momentFromCount(kind: Moment['kind'], count: Whole, perMilli: number): Moment {
  if (kind === 'date') return Moment.fromLocal(kind, Number(count) * dayMillis);
  const signed = typeof count === 'number' ? count % perMilli : Number(count % BigInt(perMilli));
  const rest = (signed + perMilli) % perMilli;
  const millis =
    typeof count === 'number'
      ? Math.trunc((count - signed) / perMilli) - (signed < 0 ? 1 : 0)
      : Number((count - BigInt(rest)) / BigInt(perMilli));
  if (!Number.isSafeInteger(millis)) throw new DataLossError(`${count} is too large for a ${kind}.`);
  const nanos = rest * (1e6 / perMilli);
  return kind === 'time' ? Moment.fromLocal(kind, millis, nanos) : new Moment(kind, millis, nanos);
}

export const unitsPerMilli = (type: DataType): number => ('micros' in type && type.micros ? 1000 : 1);

/** The inverse of `momentFromCount`. Only a schema that somebody declared may cut a fraction of a second short. */
export function momentToCount(moment: Moment, perMilli: number, mayRound: boolean): Whole {
  if (moment.kind === 'date') return Math.floor(moment.localMillis / dayMillis);
  const millis = moment.kind === 'time' ? moment.localMillis : moment.epochMillis;
  const rest = (moment.nanos * perMilli) / 1e6;
  if (!mayRound && !Number.isInteger(rest)) {
    throw new DataLossError(
      `The ${moment.kind} ${moment.toString()} would lose part of its fraction of a second. Give the writer a schema.`,
    );
  }
  const count = millis * perMilli + Math.floor(rest);
  return Number.isSafeInteger(count)
    ? count
    : integerValue(BigInt(millis) * BigInt(perMilli) + BigInt(Math.floor(rest)));
}
