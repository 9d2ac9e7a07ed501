import { ambient } from '../ambient.ts';
import { fromBigInt, fromDouble } from '../numbers.ts';
import { constant, operand, text, type Operand } from '../operands.ts';
import { buildUri } from './uri.ts';

/** A function that starts an expression, and so has no subject. */
export interface Starter {
  readonly arity: readonly [number, number];
  compile(...operands: Operand[]): Operand;
}

const of = (result: Operand): Starter => ({ arity: [0, 0], compile: () => result });

const os = (): typeof import('node:os') => process.getBuiltinModule('node:os');

function localAddress(): string {
  const addresses = Object.values(os().networkInterfaces()).flat();
  return addresses.find((address) => address?.family === 'IPv4' && !address.internal)?.address ?? '127.0.0.1';
}

/** Two draws, because one has too few bits to make the low digits of a long random. */
const randomLong = (): bigint =>
  (BigInt(Math.floor(ambient.random() * 2 ** 31)) << 32n) | BigInt(Math.floor(ambient.random() * 2 ** 32));

export const starters: Readonly<Record<string, Starter>> = {
  literal: {
    arity: [1, 1],
    compile(value) {
      const read = text(value);
      // NiFi spells null out here, and nowhere else.
      return { ...value, type: 'string', run: (subject, evaluation) => read(subject, evaluation) ?? 'null' };
    },
  },
  now: of(operand('date', () => ambient.now())),
  UUID: of(operand('string', () => ambient.uuid())),
  nextInt: of(operand('number', () => ambient.nextInt())),
  random: of(operand('number', () => fromBigInt(randomLong()))),
  thread: of(constant('string', 'main')),
  ip: { arity: [0, 0], compile: () => constant('string', localAddress()) },
  hostname: {
    arity: [0, 1],
    compile(qualified?: Operand) {
      if (qualified && (qualified.type !== 'boolean' || !qualified.isConstant)) {
        throw new Error('hostname() takes only true or false');
      }
      return constant('string', os().hostname());
    },
  },
  math: {
    arity: [1, 1],
    compile(method) {
      const read = text(method);
      return operand('number', (subject, evaluation) => {
        const name = read(subject, evaluation);
        if (name !== null && name !== 'random') throw new Error(`math('${name}') needs a subject`);
        return name === null ? null : fromDouble(ambient.random());
      });
    },
  },
  getStateValue: {
    arity: [1, 1],
    compile(key) {
      const read = text(key);
      return operand('string', (subject, evaluation) => {
        const name = read(subject, evaluation);
        if (!evaluation?.state) throw new Error('getStateValue() works only in an UpdateAttribute that stores state');
        return name === null ? null : (evaluation.state(name) ?? null);
      });
    },
  },
  getUri: {
    arity: [7, 7],
    compile(...parts) {
      const runs = parts.map(text);
      return operand('string', (subject, evaluation) => buildUri(runs.map((run) => run(subject, evaluation))));
    },
  },
};
