import { getMember, type JsonValue } from '@headrace/expression/json';
import { didYouMean, UnsupportedError } from '@headrace/sdk';
import { compileCardinality } from './operations/cardinality.ts';
import { compileDefault } from './operations/default.ts';
import { compileModify } from './operations/modify.ts';
import type { Operation } from './operations/operation.ts';
import { compileRemove } from './operations/remove.ts';
import { compileShift } from './operations/shift.ts';
import { sortMembers } from './operations/sort.ts';
import { SpecError, specObject, unexpected, within } from './spec/spec-error.ts';

type Compiler = (spec: JsonValue | undefined) => Operation;

const COMPILERS = new Map<string, Compiler>([
  ['shift', compileShift],
  ['default', compileDefault],
  ['remove', compileRemove],
  ['cardinality', compileCardinality],
  ['sort', () => sortMembers],
  ['modify-overwrite', (spec) => compileModify(spec, 'overwrite')],
  ['modify-default', (spec) => compileModify(spec, 'default')],
  ['modify-define', (spec) => compileModify(spec, 'define')],
]);

const OPERATION_BY_CLASS = new Map([
  ['Shiftr', 'shift'],
  ['Defaultr', 'default'],
  ['Removr', 'remove'],
  ['removr.Removr', 'remove'],
  ['CardinalityTransform', 'cardinality'],
  ['Sortr', 'sort'],
  ['Modifier$Overwritr', 'modify-overwrite'],
  ['Modifier$Defaultr', 'modify-default'],
  ['Modifier$Definr', 'modify-define'],
]);

/** The operation that one of Jolt's own classes stands for. */
export function operationOfClass(className: string): string {
  const operation = OPERATION_BY_CLASS.get(className.replace(/^(?:com\.bazaarvoice|io\.joltcommunity)\.jolt\./, ''));
  if (operation) return operation;
  throw new UnsupportedError(
    `${className} is a Java class, which Headrace cannot load. Use Jolt's operations or a script.`,
  );
}

/** `operation` is `chain`, or a name that a chain may use. */
export function compileJolt(operation: string, spec: JsonValue | undefined): Operation {
  return operation === 'chain' ? compileChain(spec) : compilerNamed(operation)(spec);
}

function compilerNamed(name: string): Compiler {
  const compiler = COMPILERS.get(
    name.includes('.') ? operationOfClass(name) : name.replace(/^(modify-.*)-beta$/, '$1'),
  );
  if (!compiler) throw new SpecError(`there is no operation "${name}".${didYouMean(name, [...COMPILERS.keys()])}`);
  return compiler;
}

function compileChain(spec: JsonValue | undefined): Operation {
  if (!Array.isArray(spec) || spec.length === 0) {
    throw unexpected('a chain: a list of {"operation", "spec"} (or set Jolt Transform to the one operation)', spec);
  }
  const operations = spec.map((entry, index) =>
    within(`operation ${index + 1}`, () => {
      const name = getMember(specObject(entry), 'operation');
      if (typeof name !== 'string') throw unexpected('the name of an "operation"', name);
      return compilerNamed(name)(getMember(specObject(entry), 'spec'));
    }),
  );
  return operations.reduce((before, operation) => (input) => operation(before(input)));
}
