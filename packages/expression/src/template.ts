import { Compiler, isBareAttribute } from './compiler.ts';
import { ExpressionError, located } from './errors.ts';
import type { Methods } from './functions/define.ts';
import { memoize } from './memoize.ts';
import { NO_SUBJECT, operand, text, type Run } from './operands.ts';
import { parseExpression } from './parser.ts';
import { findEscapes, findExpressions, halveTrailingDollars, textAround } from './spans.ts';
import type { Scope, Template } from './types.ts';

const MAX_REEVALUATIONS = 50;

/**
 * Compiles text with `${…}` in it. Parameter references outside expressions are left as they are: fill them in first,
 * with `substituteParameters`. Throws an `ExpressionError`.
 */
export function compileTemplate(source: string, scope: Scope = {}): Template {
  const spans = findExpressions(source);
  if (spans.length === 0) {
    const constant = unescapeWithoutExpressions(source);
    return { source, constant, resultType: 'string', evaluate: () => constant };
  }

  const compiler = new Compiler(source, scope, scopedMethods(scope));
  const chains = spans.map((span) => parseExpression(source, span));
  const operands = chains.map((chain) => compiler.expression(chain));
  const results = operands.map((result, index) => finishing(text(result), source, spans[index]!.start));
  const [first = '', ...following] = textAround(source, spans).map((piece, index) => {
    const literal = halveDollarsBeforeBrace(piece);
    const chain = chains[index];
    return chain && isBareAttribute(chain) && /[^$]/.test(literal) ? halveTrailingDollars(literal) : literal;
  });

  if (results.length === 1 && first === '' && following[0] === '') {
    return { source, constant: undefined, resultType: operands[0]!.type, evaluate: results[0]! };
  }
  const evaluate: Template['evaluate'] = (subject, evaluation) => {
    let result = first;
    for (let index = 0; index < results.length; index++)
      result += results[index]!(subject, evaluation) + following[index];
    return result;
  };
  return { source, constant: undefined, resultType: 'string', evaluate };
}

function finishing(run: Run<string | null>, source: string, offset: number): Template['evaluate'] {
  return (subject = NO_SUBJECT, evaluation) => {
    let result: string | null;
    try {
      result = run(subject, evaluation);
    } catch (error) {
      throw error instanceof ExpressionError ? error : located(error, source, offset);
    }
    if (result === null) return '';
    return evaluation?.decorate ? evaluation.decorate(result) : result;
  };
}

const halveDollarsBeforeBrace = (piece: string): string =>
  piece.replace(/^[^{]*/, (start) => start.replaceAll('$$', '$'));

/** `$$` is an escape only in a text that has an expression, escaped or not. */
function unescapeWithoutExpressions(source: string): string {
  const spans = findEscapes(source);
  if (spans.length === 0) return source;
  const cuts = [0, ...spans.flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, index) => halveDollarsBeforeBrace(source.slice(cut, cuts[index + 1]))).join('');
}

let reevaluations = 0;

function scopedMethods(scope: Scope): Methods {
  return {
    evaluateELString: {
      arity: [0, 0],
      compile(source) {
        const read = text(source);
        // The text is data, so it gets no access to parameters.
        const compile = memoize((value: string) =>
          compileTemplate(value, { variable: (name) => scope.variable?.(name) }),
        );
        return operand('string', (subject, evaluation) => {
          const value = read(subject, evaluation);
          if (value === null) return null;
          try {
            if (++reevaluations > MAX_REEVALUATIONS) throw new Error('evaluateELString() keeps evaluating itself');
            return compile(value).evaluate(subject, evaluation && { ...evaluation, decorate: undefined });
          } finally {
            reevaluations--;
          }
        });
      },
    },
  };
}
