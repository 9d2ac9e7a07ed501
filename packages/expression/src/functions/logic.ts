import { equalsIgnoreCase, isBlank } from '@headrace/java-compat';
import { boolean, operand, readNow, required, text, type Operand, type Run } from '../operands.ts';
import { methodsOf, type Method, type Methods } from './define.ts';
import { testing } from './shapes.ts';

/** Values are equal when their text is, so `1` is not `1.0`. A date counts as its milliseconds. */
const comparable = (source: Operand): Run<string | null> =>
  text(source.type === 'date' ? { ...source, type: 'number' } : source);

const testingNull = (ifNull: boolean, test: (value: string) => boolean): Method =>
  methodsOf({ subject: text, result: 'boolean', ifNull })([], test);

/** The argument is evaluated only if the subject does not decide. */
const shortCircuit = (deciding: boolean): Method => ({
  arity: [1, 1],
  compile(left, right) {
    const [first, second] = [boolean(left), boolean(right)];
    return operand('boolean', (subject, evaluation) =>
      first(subject, evaluation) === deciding ? deciding : second(subject, evaluation),
    );
  },
});

const replacing = (isMissing: (value: string) => boolean): Method => ({
  arity: [1, 1],
  compile(source, replacement) {
    const [read, readReplacement] = [text(source), text(replacement)];
    return operand('string', (subject, evaluation) => {
      const value = read(subject, evaluation);
      return value === null || isMissing(value) ? readReplacement(subject, evaluation) : value;
    });
  },
});

export const logicMethods: Methods = {
  isNull: testingNull(true, () => false),
  notNull: testingNull(false, () => true),
  isEmpty: testingNull(true, isBlank),
  replaceNull: replacing(() => false),
  replaceEmpty: replacing(isBlank),
  equals: methodsOf({ subject: comparable, result: 'boolean', ifNull: false })(
    [comparable],
    (value, other) => value === other,
  ),
  equalsIgnoreCase: testing([text], (value, other) => other !== null && equalsIgnoreCase(value, other)),
  and: shortCircuit(false),
  or: shortCircuit(true),
  not: methodsOf({ subject: required(boolean, 'subject of not()'), result: 'boolean', ifNull: null })(
    [],
    (value) => !value,
  ),
  ifElse: {
    arity: [2, 2],
    compile(condition, ifTrue, ifFalse) {
      const [test, yes, no] = [boolean(condition), text(ifTrue), text(ifFalse)];
      return operand('string', (subject, evaluation) => (test(subject, evaluation) ? yes : no)(subject, evaluation));
    },
  },
  in: {
    arity: [1, Infinity],
    compile(source, ...choices) {
      const read = text(source);
      const fixed = new Set(choices.filter((choice) => choice.isConstant).map((choice) => readNow(text, choice)));
      const computed = choices.filter((choice) => !choice.isConstant).map(text);
      return operand('boolean', (subject, evaluation) => {
        const value = read(subject, evaluation);
        if (value === null) return false;
        if (fixed.has(value)) return true;
        for (const choice of computed) if (choice(subject, evaluation) === value) return true;
        return false;
      });
    },
  },
};
