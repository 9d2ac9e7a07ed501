import { Decimal } from './decimal.ts';
import type { Value } from './value.ts';

export type Numeric = number | bigint | Decimal;

export const isNumeric = (value: Value): value is Numeric =>
  typeof value === 'number' || typeof value === 'bigint' || value instanceof Decimal;

export const toDouble = (value: Numeric): number => (value instanceof Decimal ? value.toNumber() : Number(value));
