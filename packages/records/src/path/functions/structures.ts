import { inHashOrder } from '@headrace/expression';
import { field, Schema } from '../../schema/schema.ts';
import { types } from '../../schema/types.ts';
import { isArrayValue, RecordValue, type Value } from '../../values/value.ts';
import { NOTHING, pathText, vectorsOf, type PathFunction, type PathFunctions } from '../expression.ts';
import { fitted, mergedType } from '../fitting.ts';
import { rootOf, selected, type Selected } from '../selected.ts';

/** A record with a field for each. Of two with one name, the later counts. */
export function recordFrom(members: Iterable<readonly [name: string, member: Selected]>): RecordValue {
  const all = [...new Map(members)].map(([name, { value, type }]) => ({ name, ...fitted(value, type) }));
  return new RecordValue(
    new Schema(all.map(({ name, type }) => field(name, type))),
    all.map(({ value }) => value),
  );
}

const ofPairs = (build: (pairs: [string, Selected][], name: string) => Selected): PathFunction => ({
  arity: [0, Infinity],
  compile(args, name) {
    if (args.length % 2 !== 0) throw new SyntaxError(`${name}() takes names and values in pairs.`);
    return {
      select(root, here) {
        const found = args.map((each) => each.select(root, here)[0] ?? selected(null, types.any, name));
        const pairs = found.flatMap(({ value, type }, index): [string, Selected][] =>
          index % 2 === 0 ? [[pathText(value, type), found[index + 1]!]] : [],
        );
        return [build(pairs, name)];
      },
    };
  },
});

const TEXT_MAP = types.map(types.string);

const isPresent = (value: Value | undefined): boolean => value !== undefined && value !== null;

export const structureFunctions: PathFunctions = {
  fieldName: {
    arity: [1, 1],
    compile: ([subject]) => ({
      select: (root, here) =>
        subject!.select(root, here).map(({ name, parent }) => selected(name, types.string, name, parent)),
    }),
  },
  replaceNull: {
    arity: [2, 2],
    compile: (args) => ({
      select: (root, here) =>
        args[0]!
          .select(root, here)
          .map((found) =>
            found.value === null ? { ...found, value: args[1]!.select(root, here)[0]?.value ?? null } : found,
          ),
      vector(batch, here) {
        const [subject, substitute] = vectorsOf(args, batch, here) ?? [];
        const at = (row: number): Value | undefined => {
          const value = subject!.at(row);
          return value === null ? (substitute!.at(row) ?? null) : value;
        };
        return subject && { type: subject.type, at };
      },
    }),
  },
  coalesce: {
    arity: [0, Infinity],
    compile: (args) => ({
      select(root, here) {
        for (const each of args) {
          const [found] = each.select(root, here);
          if (isPresent(found?.value)) return [found!];
        }
        return NOTHING;
      },
    }),
  },
  anchored: {
    arity: [2, 2],
    compile: ([anchor, subject]) => ({
      select: (root, here) =>
        anchor!
          .select(root, here)
          .flatMap(({ value }) => (isArrayValue(value) ? value : [value]))
          .filter((value) => value instanceof RecordValue)
          .map(rootOf)
          .flatMap((inner) => subject!.select(inner, inner)),
    }),
  },
  arrayOf: {
    arity: [0, Infinity],
    compile: (args, name) => ({
      select(root, here) {
        const items = args.flatMap((each) => each.select(root, here)).map(({ value, type }) => fitted(value, type));
        if (items.length === 0) return NOTHING;
        const type = types.array(items.map((item) => item.type).reduce(mergedType));
        const values = items.map(({ value }) => value);
        return [selected(values, type, name)];
      },
    }),
  },
  mapOf: ofPairs((pairs, name) => {
    const texts = new Map(pairs.map(([key, { value, type }]) => [key, value === null ? null : pathText(value, type)]));
    return selected(new Map(inHashOrder(texts.keys()).map((key) => [key, texts.get(key)!])), TEXT_MAP, name);
  }),
  recordOf: ofPairs((pairs, name) => ({ ...rootOf(recordFrom(pairs)), name })),
};
