import { parseArgs } from 'node:util';
import { UsageError } from '@headrace/engine';
import { didYouMean } from '@headrace/sdk';

export interface Flag {
  readonly help: string;
  /** What its value is called. A flag without one is a switch. */
  readonly value?: string;
  readonly short?: string;
  readonly multiple?: boolean;
}

export type Flags = Readonly<Record<string, Flag>>;

export type FlagValues<F extends Flags> = {
  readonly [Name in keyof F]: F[Name] extends { multiple: true }
    ? string[]
    : F[Name] extends { value: string }
      ? string | undefined
      : boolean;
};

interface Declaration<F extends Flags> {
  readonly summary: string;
  /** What follows the command's name. */
  readonly usage: string;
  readonly flags: F;
  /** Returns the exit status, or nothing for 0. */
  run(flags: FlagValues<F>, positionals: string[]): Promise<number | void> | number | void;
}

export type Command = Declaration<Flags>;

/** Each file in commands/ exports one by default, and is named after it. */
export const defineCommand = <const F extends Flags>(declaration: Declaration<F>): Command => declaration as Command;

export function parseCommandLine(args: readonly string[], flags: Flags): [FlagValues<Flags>, string[]] {
  const entries = Object.entries(flags);
  // Short flags may have two letters here, which parseArgs does not allow.
  const longNames = new Map(entries.flatMap(([name, { short }]) => (short ? [[`-${short}`, `--${name}`]] : [])));
  const options = Object.fromEntries(
    entries.map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  );
  const { tokens } = parseArgs({
    args: args.map((arg) => longNames.get(arg) ?? arg),
    options,
    strict: false,
    tokens: true,
  });

  const values: Record<string, unknown> = {};
  for (const [name, { multiple, value }] of entries) values[name] = multiple ? [] : value ? undefined : false;
  const positionals: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') positionals.push(token.value);
    if (token.kind !== 'option') continue;
    const flag = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
    if (!flag) {
      throw new UsageError(
        `There is no option ${token.rawName}.${didYouMean(
          token.rawName,
          entries.map(([name]) => `--${name}`),
        )}`,
      );
    }
    if (flag.value && token.value === undefined) throw new UsageError(`${token.rawName} needs a value: ${flag.value}.`);
    if (!flag.value && token.value !== undefined) throw new UsageError(`${token.rawName} takes no value.`);
    if (flag.multiple) (values[token.name] as string[]).push(token.value!);
    else values[token.name] = token.value ?? true;
  }
  return [values as FlagValues<Flags>, positionals];
}

/** The positional arguments, if there are as many as `names`. */
export function expectArguments<const Names extends readonly string[]>(
  positionals: readonly string[],
  ...names: Names
): { [Index in keyof Names]: string } {
  if (positionals.length < names.length) throw new UsageError(`${names[positionals.length]} is missing.`);
  if (positionals.length > names.length) {
    throw new UsageError(
      `There are ${positionals.length} arguments, but only ${names.join(' ') || 'options'} may be given. Quote values that hold spaces.`,
    );
  }
  return positionals as { [Index in keyof Names]: string };
}

/** `key=value` arguments as a record. */
export function parsePairs(pairs: readonly string[], flag: string): Record<string, string> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const equals = pair.indexOf('=');
      if (equals < 1) throw new UsageError(`${flag} takes key=value, but one has no key or no "=".`);
      return [pair.slice(0, equals), pair.slice(equals + 1)];
    }),
  );
}
