import { cloneJson, type JsonValue } from '@headrace/expression/json';
import { javaTrim } from '@headrace/java-compat';
import { FUNCTIONS } from '../functions/by-name.ts';
import { toNumber } from '../functions/numbers.ts';
import type { Scope } from '../spec/level.ts';
import { compileLookup } from '../spec/references.ts';
import { SpecError } from '../spec/spec-error.ts';

/** Takes the value that is there now. Undefined, going in or out, means that there is none. */
type Compute = (current: JsonValue | undefined) => JsonValue | undefined;

/** The right side of a modify line. A list gives the first of its items that has a value. */
export function compileValue(spec: JsonValue, scope: Scope): Compute {
  const choices = (Array.isArray(spec) && spec.length > 0 ? spec : [spec]).map((choice) =>
    compileChoice(choice, scope),
  );
  return (current) => {
    for (const choice of choices) {
      try {
        const value = choice(current);
        if (value !== undefined) return value;
      } catch {
        // In Jolt, a function that cannot take its arguments has no value.
      }
    }
    return undefined;
  };
}

function compileChoice(spec: JsonValue, scope: Scope): Compute {
  if (typeof spec !== 'string') return () => cloneJson(spec);
  return spec[0] === '=' ? compileCall(spec, scope) : compileOperand(spec, scope, spec);
}

function compileOperand(text: string, scope: Scope, literal: JsonValue): Compute {
  // `^name` reads a context, and NiFi gives Jolt an empty one.
  if (text[0] === '^') return () => undefined;
  return text[0] === '@' ? compileLookup(text, scope) : () => literal;
}

function compileCall(text: string, scope: Scope): Compute {
  const open = text.indexOf('(');
  if (open < 0 && text.endsWith(')')) throw new SpecError(`"${text}" has no opening parenthesis`);
  const call = FUNCTIONS.get(text.slice(1, open < 0 ? undefined : open));
  const args =
    open < 0 ? [] : splitArguments(text.slice(open + 1, -1)).map((arg) => compileOperand(arg, scope, literalOf(arg)));
  // Jolt takes a function that it does not know for its first argument.
  if (!call) return args[0] ?? (() => undefined);
  if (args.length > 1) return (current) => call(args.map((arg) => arg(current) ?? null));
  return (current) => {
    const value = args[0] ? args[0](current) : current;
    return call(value === undefined ? [] : [value]);
  };
}

function splitArguments(text: string): string[] {
  const args: string[] = [];
  const argument = /(?:'[^']*'?|\([^)]*\)?|[^,'(])*/y;
  for (let position = 0; position <= text.length; position = argument.lastIndex + 1) {
    argument.lastIndex = position;
    args.push(javaTrim(argument.exec(text)![0]));
  }
  return args;
}

function literalOf(text: string): JsonValue {
  if (text === '') return null;
  if (/^'.*'$/s.test(text)) return text.slice(1, -1);
  return /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : (toNumber(text) ?? text);
}
