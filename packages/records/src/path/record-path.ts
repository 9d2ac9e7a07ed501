import { didYouMean, memoize } from '@headrace/expression';
import { Column } from '../batch/column.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import { typeOfValue } from '../schema/inference.ts';
import { types } from '../schema/types.ts';
import type { RecordValue, Value } from '../values/value.ts';
import type { Expression, PathFunctions, Vector } from './expression.ts';
import { mergedType, typeToHold } from './fitting.ts';
import { dateFunctions } from './functions/dates.ts';
import { encodingFunctions } from './functions/encodings.ts';
import { comparison, filterFunctions, testOf } from './functions/filters.ts';
import { numberFunctions } from './functions/numbers.ts';
import { structureFunctions } from './functions/structures.ts';
import { textFunctions } from './functions/text.ts';
import { parsePath } from './parser.ts';
import { rootOf, RowRoot, selected, type Selected } from './selected.ts';
import { compileSteps, fieldNames } from './steps.ts';
import type { Syntax } from './syntax.ts';

const FUNCTIONS: PathFunctions = {
  ...textFunctions,
  ...encodingFunctions,
  ...dateFunctions,
  ...numberFunctions,
  ...structureFunctions,
  ...filterFunctions,
};

/** A compiled RecordPath. It keeps nothing between calls, so it can be shared. */
export class RecordPath {
  readonly text: string;
  readonly syntax: Syntax;
  /** For a path such as `/ship/city`, which selects one field whatever the record: the names that lead to it. */
  readonly fieldNames: readonly string[] | undefined;
  private readonly expression: Expression;

  constructor(text: string) {
    const syntax = parsePath(text);
    this.text = text;
    this.syntax = syntax;
    this.fieldNames = syntax.kind === 'path' && syntax.absolute ? fieldNames([], syntax.steps) : undefined;
    this.expression = compile(syntax);
  }

  /** `here` is what `.` stands for; by default the record. */
  select(record: RecordValue, here?: Selected): readonly Selected[] {
    return this.selectFrom(rootOf(record), here);
  }

  /** Like `select` for one record of a batch, of which it decodes only the fields that it reads. */
  selectIn(batch: RecordBatch, row: number, here?: Selected): readonly Selected[] {
    return this.selectFrom(new RowRoot(batch, row), here);
  }

  /** With `/` standing for a record that another path has selected. */
  selectFrom(root: Selected, here = root): readonly Selected[] {
    return this.expression.select(root, here);
  }

  /** The fast way, where there is at most one result for each record. `here` is the field names that lead to `.`. */
  vector(batch: RecordBatch, here: readonly string[] = []): Vector | undefined {
    return this.expression.vector?.(batch, here);
  }

  /** The first result for each record, or null. A path to a column gives that column, without decoding it. */
  column(batch: RecordBatch): Column {
    const vector = this.vector(batch);
    if (vector?.column) return vector.column;
    const values: Value[] = [];
    let type = types.any;
    for (let row = 0; row < batch.length; row++) {
      const found = vector ? undefined : this.selectIn(batch, row)[0];
      const value = (vector ? vector.at(row) : found?.value) ?? null;
      const declared = (vector ?? found)?.type ?? types.any;
      if (value !== null) type = mergedType(type, typeToHold(value, typeof value === 'number' ? declared : types.any));
      values.push(value);
    }
    return Column.of(type, values);
  }
}

/** Throws a SyntaxError that says what is wrong. Use it as `property.parsed(name, compileRecordPath)`. */
export const compileRecordPath: (text: string) => RecordPath = memoize((text: string) => new RecordPath(text));

function compile(syntax: Syntax): Expression {
  switch (syntax.kind) {
    case 'literal': {
      const { value } = syntax;
      const vector = { type: typeOfValue(value), at: () => value };
      const results = [selected(value, vector.type, 'literal')];
      return { constant: value, select: () => results, vector: () => vector };
    }
    case 'path':
      return compileSteps(syntax.absolute, syntax.steps, (test) => testOf(compile(test)));
    case 'comparison':
      return comparison(syntax.operator, compile(syntax.left), compile(syntax.right));
    case 'call':
      return compileCall(syntax.name, syntax.args);
  }
}

function compileCall(name: string, args: readonly Syntax[]): Expression {
  if (!Object.hasOwn(FUNCTIONS, name))
    throw new SyntaxError(`RecordPath has no function ${name}().${didYouMean(name, Object.keys(FUNCTIONS))}`);
  const definition = FUNCTIONS[name]!;
  const [least, most] = definition.arity;
  if (args.length < least || args.length > most) {
    const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    throw new SyntaxError(`${name}() takes ${wanted} ${most === 1 ? 'argument' : 'arguments'}, not ${args.length}.`);
  }
  return definition.compile(args.map(compile), name);
}
