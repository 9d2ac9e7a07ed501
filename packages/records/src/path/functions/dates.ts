import { memoize } from '@headrace/expression';
import { compileDatePattern, timeZoneNamed, type DatePattern } from '@headrace/java-compat';
import { DataLossError } from '@headrace/sdk';
import { excerpt } from '../../errors.ts';
import { types } from '../../schema/types.ts';
import { coerce } from '../../values/coerce.ts';
import { Moment } from '../../values/moment.ts';
import { isNumeric } from '../../values/numeric.ts';
import type { PathFunctions } from '../expression.ts';
import { ofPresent, type Text } from './shapes.ts';

/** By zone, where empty text is the zone of the process, and then by pattern. */
const patterns = memoize((zone: string) =>
  memoize((pattern: string) => compileDatePattern(pattern, { zone: zone ? timeZoneNamed(zone) : undefined })),
);

const patternOf = (pattern: Text, zone: Text): DatePattern | undefined =>
  pattern ? patterns(zone ?? '')(pattern) : undefined;

const MONTH_END = /29|3[01]/;

/** As in NiFi, a value that does not fit stays as it is. */
export const dateFunctions: PathFunctions = {
  toDate: ofPresent([2, 3], (value, _, format, zone) => {
    const pattern = patternOf(format, zone);
    if (typeof value !== 'string' || pattern?.parseFields(value)?.epochDay === undefined) return value;
    if (MONTH_END.test(value) && !patternOf(format, null)!.isValid(value))
      throw new DataLossError(`${excerpt(value)} is a day that does not exist.`);
    return new Moment('timestamp', pattern.parse(value)!);
  }),
  format: ofPresent([2, 3], (value, _, format, zone) => {
    const pattern = patternOf(format, zone);
    if (pattern === undefined) return value;
    if (value instanceof Moment) return value.format(pattern);
    return isNumeric(value) ? pattern.format(Number(coerce(value, types.long))) : value;
  }),
};
