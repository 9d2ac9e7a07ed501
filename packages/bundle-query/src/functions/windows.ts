import { types, type DataType, type Value } from '@headrace/records';
import { notA } from '../errors.ts';
import { constantTerm, type Getter, type Term } from '../operators/term.ts';
import { asCount, typeOfAll, widened } from './arguments.ts';

/** Where a row stands in its partition. All are positions from 0, and the ends are exclusive. */
export interface Place {
  position: number;
  size: number;
  /** The rows that sort the same as this one, and how many such runs lie before them. */
  peersStart: number;
  peersEnd: number;
  runs: number;
  frameStart: number;
  frameEnd: number;
}

export interface WindowFunction {
  readonly type: DataType;
  readonly args: readonly Term[];
  /** The getters take positions. */
  compute(place: Place, args: readonly Getter[]): Value;
}

type Definition = readonly [least: number, most: number, compile: (...args: Term[]) => WindowFunction];

const ranking = (type: DataType, compute: (place: Place) => number): Definition => [
  0,
  0,
  () => ({ type, args: [], compute }),
];

/** The value that is `steps` rows on from `from`, among those from `start` to `end`; undefined if there is none. */
function walk(
  get: Getter,
  from: number,
  steps: number,
  [start, end]: number[],
  skipsNulls: boolean,
): Value | undefined {
  const direction = Math.sign(steps);
  let at = skipsNulls ? from : from + steps;
  for (let left = skipsNulls ? Math.abs(steps) : 0; left > 0;) {
    at += direction;
    if (at < start! || at >= end! || get(at) !== null) left--;
  }
  return at >= start! && at < end! ? get(at) : undefined;
}

const neighbour = (direction: number, skipsNulls: boolean): Definition => [
  1,
  3,
  (value, distance = constantTerm(1, types.int), otherwise = constantTerm(null, types.any)) => {
    const type = typeOfAll([value, otherwise]);
    return {
      type,
      args: [widened(value, type), asCount(distance), widened(otherwise, type)],
      compute({ position, size }, [get, steps, fallback]) {
        const found = walk(
          get!,
          position,
          direction * Math.min(steps!(position) as number, size),
          [0, size],
          skipsNulls,
        );
        return found === undefined ? fallback!(position) : found;
      },
    };
  },
];

const inFrame = (arity: number, direction: number, skipsNulls: boolean): Definition => [
  arity,
  arity,
  (value, nth = constantTerm(1, types.int)) => ({
    type: value.type,
    args: [value, asCount(nth)],
    compute({ position, size, frameStart, frameEnd }, [get, steps]) {
      const count = Math.min(steps!(position) as number, size + 1);
      return (
        walk(get!, direction > 0 ? frameStart - 1 : frameEnd, direction * count, [frameStart, frameEnd], skipsNulls) ??
        null
      );
    },
  }),
];

const navigation = (suffix: string): Record<string, Definition> => ({
  [`LAG${suffix}`]: neighbour(-1, suffix !== ''),
  [`LEAD${suffix}`]: neighbour(1, suffix !== ''),
  [`FIRST_VALUE${suffix}`]: inFrame(1, 1, suffix !== ''),
  [`LAST_VALUE${suffix}`]: inFrame(1, -1, suffix !== ''),
  [`NTH_VALUE${suffix}`]: inFrame(2, 1, suffix !== ''),
});

export const WINDOW_FUNCTIONS: Readonly<Record<string, Definition>> = {
  ...navigation(''),
  ...navigation(' IGNORE NULLS'),
  ROW_NUMBER: ranking(types.long, ({ position }) => position + 1),
  RANK: ranking(types.long, ({ peersStart }) => peersStart + 1),
  DENSE_RANK: ranking(types.long, ({ runs }) => runs + 1),
  PERCENT_RANK: ranking(types.double, ({ peersStart, size }) => peersStart / Math.max(size - 1, 1)),
  CUME_DIST: ranking(types.double, ({ peersEnd, size }) => peersEnd / size),
  NTILE: [
    1,
    1,
    (count) => ({
      type: types.long,
      args: [asCount(count)],
      compute({ position, size }, [tiles]) {
        const wanted = tiles!(position) as number;
        if (wanted < 1) throw notA(wanted, 'a number of tiles');
        return Math.floor((position * wanted) / size) + 1;
      },
    }),
  ],
};
