import { compileDatePattern, dayMillis } from '@headrace/java-compat';
import { Moment, types, type MomentKind } from '@headrace/records';
import { strict, type Term } from '../operators/term.ts';
import { between, ceilTo, floorTo, shift, TIME_FIELDS, TIME_UNITS, type TimeUnit } from '../values/times.ts';
import { asDouble, asMoment, type SqlFunction, type SqlFunctions } from './arguments.ts';

const unitOf = ({ constant }: Term): TimeUnit => TIME_UNITS[constant as string]!;

function extract(field: string, moment: Term): Term {
  const read = TIME_FIELDS[field]!;
  return strict(types.long, [asMoment(moment)], (value: Moment) => read(value.localMillis));
}

const field = (name: string): SqlFunction => [1, 1, (moment) => extract(name, moment)];

const current = (kind: MomentKind): SqlFunction => [
  0,
  1,
  () => ({
    type: types[kind],
    required: true,
    bind(_, run) {
      const now = new Moment('timestamp', run.now).as(kind);
      return () => now;
    },
  }),
];

const rounding = (apply: (unit: TimeUnit, moment: Moment) => Moment): SqlFunction => [
  2,
  2,
  (unit, value) => {
    const moment = asMoment(value);
    return strict(moment.type, [moment], (each: Moment) => apply(unitOf(unit), each));
  },
];

const named = (pattern: string): SqlFunction => [
  1,
  1,
  (moment) => {
    const format = compileDatePattern(pattern);
    return strict(types.string, [asMoment(moment)], (value: Moment) => value.format(format));
  },
];

function add(name: Term, count: Term, value: Term): Term {
  const { unit, size } = unitOf(name);
  const moment = asMoment(value);
  const gainsTime = moment.type.kind === 'date' && unit === 'millis' && size < dayMillis;
  return strict(gainsTime ? types.timestamp : moment.type, [moment, asDouble(count)], (start: Moment, amount: number) =>
    shift(gainsTime ? start.as('timestamp') : start, unit, amount * size),
  );
}

const lastDay = (moment: Moment): Moment =>
  shift(shift(floorTo(TIME_UNITS.MONTH!, moment.as('date')), 'months', 1), 'millis', -dayMillis);

export const timeFunctions: SqlFunctions = {
  ...Object.fromEntries(
    ['YEAR', 'QUARTER', 'MONTH', 'WEEK', 'HOUR', 'MINUTE', 'SECOND'].map((name) => [name, field(name)]),
  ),
  DAYOFYEAR: field('DOY'),
  DAYOFMONTH: field('DAY'),
  DAYOFWEEK: field('DOW'),
  EXTRACT: [2, 2, (name, moment) => extract(name.constant as string, moment)],
  CURRENT_DATE: current('date'),
  CURRENT_TIME: current('time'),
  LOCALTIME: current('time'),
  CURRENT_TIMESTAMP: current('timestamp'),
  LOCALTIMESTAMP: current('timestamp'),
  'FLOOR TO': rounding(floorTo),
  'CEIL TO': rounding(ceilTo),
  LAST_DAY: [1, 1, (moment) => strict(types.date, [asMoment(moment)], lastDay)],
  TIMESTAMPADD: [3, 3, add],
  TIMESTAMPDIFF: [
    3,
    3,
    (unit, from, to) =>
      strict(types.int, [asMoment(from), asMoment(to)], (start: Moment, end: Moment) =>
        between(unitOf(unit), start, end),
      ),
  ],
  'fn DAYNAME': named('EEE'),
  'fn MONTHNAME': named('MMM'),
};
