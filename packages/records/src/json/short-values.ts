import { FALS, MINUS, MISFIT, POINT, TRUE, ZERO } from '../scanning/marks.ts';
import type { DataType } from '../schema/types.ts';
import { isFraction } from '../values/text.ts';
import type { Value } from '../values/value.ts';

/** Puts a boolean, an integer or a short fraction in 20 bytes or less, and returns where it ends. */
export function putShort(value: Value | undefined, type: DataType, target: DataView, at: number): number {
  if (typeof value === 'number') return putNumber(value, isFraction(value, type), target, at);
  if (typeof value !== 'boolean') return MISFIT;
  target.setInt32(at, value ? TRUE : FALS, true);
  target.setUint8(at + 4, 0x65);
  return value ? at + 4 : at + 5;
}

/** Making text of a number costs more than all else about it, so the digits are worked out here. */
function putNumber(value: number, hasPoint: boolean, target: DataView, start: number): number {
  const size = Math.abs(value);
  const scaled = hasPoint ? Math.round(size * 1e4) : 0;
  if (hasPoint && !(size >= 0.001 && size < 1e7 && scaled / 1e4 === size)) return MISFIT;
  let at = start;
  if (value < 0) target.setUint8(at++, MINUS);
  if (size >= 1e9) {
    const billions = Math.floor(size / 1e9);
    return putDigits(size - billions * 1e9, 9, target, putDigits(billions, 1, target, at));
  }
  at = putDigits(size, 1, target, at);
  if (!hasPoint) return at;
  target.setUint8(at++, POINT);
  let rest = (scaled - (size | 0) * 1e4) | 0;
  do {
    target.setUint8(at++, ZERO + ((rest / 1000) | 0));
    rest = (rest % 1000) * 10;
  } while (rest > 0);
  return at;
}

/** The whole part of a number below a billion, with zeros before it if it has fewer than `least` digits. */
function putDigits(value: number, least: number, target: DataView, start: number): number {
  let rest = value | 0;
  let count = 1;
  for (let power = 10; power <= rest; power *= 10) count++;
  const end = start + Math.max(count, least);
  for (let at = end - 1; at >= start; at--, rest = (rest / 10) | 0) target.setUint8(at, ZERO + (rest % 10));
  return end;
}
