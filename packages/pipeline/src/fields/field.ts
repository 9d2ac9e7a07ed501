import { faultAt, memberPath, type ConfigNode, type Configuration } from '@headrace/config/yaml';
import { ConfigurationError, didYouMean, type Problem } from '@headrace/sdk';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** One declaration gives the reader of a setting, its JSON Schema, and the `Arguments` of its builder method. */
export interface Field<Value = unknown, Arguments extends readonly unknown[] = readonly unknown[]> {
  readonly schema: JsonSchema;
  /** Throws a `ConfigurationError`. */
  readonly read: (node: ConfigNode, configuration: Configuration) => Value;
  /** Makes one value of a builder method's arguments. Without it, the value is the first. */
  readonly join?: (values: unknown[]) => unknown;
  readonly isRequired?: boolean;
  readonly fields?: Fields;
  /** Never set: it is for the type checker. */
  readonly arguments?: Arguments;
}

export type Fields = Readonly<Record<string, Field>>;

export type Values<F extends Fields> = {
  readonly [Key in keyof F]: ReturnType<F[Key]['read']> | (F[Key] extends { isRequired: true } ? never : undefined);
};

export type ArgumentsOf<F extends Field> = NonNullable<F['arguments']>;

/** As code gives them. All are optional there, since the configuration may hold the rest. */
export type Inputs<F extends Fields> = { readonly [Key in keyof F]?: ArgumentsOf<F[Key]>[0] };

export const required = <F extends Field>(field: F): F & { isRequired: true } => ({ ...field, isRequired: true });

/** Like `map`, but goes on after a `ConfigurationError`, and then throws one with all the problems. */
export function gather<Item, Result>(items: Iterable<Item>, read: (item: Item) => Result): Result[] {
  const problems: Problem[] = [];
  const results: Result[] = [];
  for (const item of items) {
    try {
      results.push(read(item));
    } catch (error) {
      if (!(error instanceof ConfigurationError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new ConfigurationError(problems);
  return results;
}

export function membersOf(node: ConfigNode): ReadonlyMap<string, ConfigNode> {
  if (node.kind === 'empty') return new Map();
  if (node.kind !== 'map') throw faultAt(node, 'must hold "key: value" lines.');
  return node.members;
}

export function record<const F extends Fields>(
  fields: F,
): Omit<Field<Values<F>, [Inputs<F>]>, 'fields'> & { fields: F } {
  const names = Object.keys(fields);
  const properties = Object.fromEntries(names.map((name) => [name, fields[name]!.schema]));

  function read(node: ConfigNode, configuration: Configuration): Values<F> {
    const members = membersOf(node);
    const entries = gather(new Set([...members.keys(), ...names]), (name) => {
      const member = members.get(name);
      if (!names.includes(name)) {
        const hint = didYouMean(name, names) || (names.length > 0 ? ` Use ${names.join(', ')}.` : ' Remove it.');
        throw faultAt({ ...member!, place: member!.keyPlace }, `is not a setting.${hint}`, 'unknown-property');
      }
      const field = fields[name]!;
      if (member && member.kind !== 'empty') return [name, field.read(member, configuration)];
      if (!field.isRequired) return [name, undefined];
      const missing = { ...node, path: memberPath(node.path, name), place: node.keyPlace ?? node.place };
      throw faultAt(missing, 'is required.', 'missing-property');
    });
    return Object.fromEntries(entries) as Values<F>;
  }

  // The schema requires nothing, because a configuration file may supply what a definition leaves out.
  return { fields, read, schema: { type: ['object', 'null'], properties, additionalProperties: false } };
}

/** One item may stand without the list around it. */
export function list<F extends Field>(
  item: F,
): Field<ReturnType<F['read']>[], [ArgumentsOf<F>[0] | readonly ArgumentsOf<F>[0][], ...ArgumentsOf<F>[0][]]> {
  return {
    schema: { anyOf: [item.schema, { type: 'array', items: item.schema }] },
    join: (values) => values.flat(),
    read: (node, configuration) =>
      gather(node.kind === 'list' ? node.items : [node], (each) => item.read(each, configuration) as never),
  };
}

export function map<F extends Field>(
  value: F,
): Field<Map<string, ReturnType<F['read']>>, [Readonly<Record<string, ArgumentsOf<F>[0]>>]> {
  return {
    schema: { type: ['object', 'null'], additionalProperties: value.schema },
    read: (node, configuration) =>
      new Map(gather(membersOf(node), ([key, member]) => [key, value.read(member, configuration) as never] as const)),
  };
}

/** Left for later, when more is known about what it must be. */
export const unread = (schema: JsonSchema): Field<ConfigNode> => ({ schema, read: (node) => node });

export const unsupported = (reason: string): Field<never, [never]> => ({
  schema: { description: `Not supported: ${reason}`, not: {} },
  read(node) {
    throw faultAt(node, `is not supported: ${reason}`, 'unsupported-value');
  },
});
