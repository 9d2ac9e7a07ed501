import { didYouMean } from './did-you-mean.ts';
import { ExpressionError, located } from './errors.ts';
import type { Method } from './functions/define.ts';
import { methods } from './functions/methods.ts';
import { Cursor, reducers, selectors, type Each } from './functions/selectors.ts';
import { starters } from './functions/starters.ts';
import { compileLookUp, lookUp } from './lookup.ts';
import { fromDouble, parseNumber } from './numbers.ts';
import { concatenate, constant, operand, readNow, text, type Operand } from './operands.ts';
import { parseExpression, type Call, type Chain, type Node } from './parser.ts';
import { findEscapes, findExpressions, halveTrailingDollars, textAround } from './spans.ts';
import type { Scope } from './types.ts';

const MAX_CALLS = 1000;

const find = <T>(table: Readonly<Record<string, T>>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

const single: Each = (run) => (subject, evaluation) => [run(subject, evaluation)];

/** Whether it is only `${name}`. NiFi reads the dollars before such an expression differently. */
export const isBareAttribute = ({ head, calls }: Chain): boolean =>
  calls.length === 0 && head.kind !== 'call' && head.kind !== 'parameter';

/** Turns the syntax of one source text into closures. */
export class Compiler {
  readonly #source: string;
  readonly #scope: Scope;
  readonly #methods: Readonly<Record<string, Method>>;

  /** `extraMethods` are those that need the scope. */
  constructor(source: string, scope: Scope, extraMethods: Readonly<Record<string, Method>>) {
    this.#source = source;
    this.#scope = scope;
    this.#methods = extraMethods;
  }

  expression(chain: Chain): Operand {
    const early = chain.calls.slice(0, -1).find((call) => find(reducers, call.name));
    if (early) this.#fail(early, `No function can follow ${early.name}(). Put the expression in \${literal(…)} first`);
    return this.#chain(chain);
  }

  #chain(chain: Chain): Operand {
    const { head, calls } = chain;
    if (calls.length > MAX_CALLS) this.#fail(chain, `An expression chains at most ${MAX_CALLS} functions`);
    const selector = head.kind === 'call' ? find(selectors, head.name) : undefined;
    let cursor =
      selector && new Cursor(this.#call(head as Call, selector, (all) => selector.compile(all, this.#scope)));
    let result = cursor?.item ?? this.#head(head);
    for (const call of calls) {
      const reducer = find(reducers, call.name);
      if (!reducer) {
        result = this.#method(call, result);
        continue;
      }
      if (selector?.quantifier === 'any') this.#fail(call, `${call.name}() needs a function that starts with "all"`);
      result = this.#call(call, reducer, (operands) => reducer.compile(cursor?.each ?? single, result, ...operands));
      cursor = undefined;
    }
    if (!selector || !cursor) return result;
    if (result.type !== 'boolean') this.#fail(head, 'Several values must end in a test, or in join() or count()');
    return cursor.quantify(selector.quantifier, result.run);
  }

  #head(head: Node): Operand {
    if (head.kind === 'parameter') return this.#value(head);
    if (head.kind === 'call') {
      const starter = find(starters, head.name) ?? this.#unknown(head);
      return this.#call(head, starter, (operands) => starter.compile(...operands));
    }
    if (head.kind === 'name' && this.#functionNames().includes(head.text)) {
      this.#fail(head, `"${head.text}" is a function. For an attribute of that name, write \${'${head.text}'}`);
    }
    const scope = this.#scope;
    const name = this.#value(head);
    if (name.isConstant) return operand('string', compileLookUp(readNow(text, name)!, scope));
    const readName = text(name);
    return operand('string', (subject, evaluation) => {
      const computed = readName(subject, evaluation);
      return computed === null ? null : lookUp(computed, subject, evaluation, scope);
    });
  }

  #method(call: Call, subject: Operand): Operand {
    const method = find(methods, call.name) ?? find(this.#methods, call.name) ?? this.#unknown(call);
    return this.#call(call, method, (operands) => method.compile(subject, ...operands));
  }

  #call<T>(call: Call, { arity: [least, most] }: Pick<Method, 'arity'>, compile: (operands: Operand[]) => T): T {
    const given = call.arguments.length;
    if (given < least || given > most) {
      const range = least === most ? least : most === Infinity ? `${least} or more` : `${least} to ${most}`;
      this.#fail(call, `${call.name}() takes ${range || 'no'} argument${range === 1 ? '' : 's'}, not ${given}`);
    }
    const operands = call.arguments.map((node) => this.#value(node));
    return this.#at(call, () => compile(operands));
  }

  #value(node: Node): Operand {
    switch (node.kind) {
      case 'chain':
        return this.#chain(node);
      case 'call':
        return this.#fail(node, `A function in an argument needs braces: \${${node.name}(…)}`);
      case 'name':
      case 'string':
        return this.#at(node, () => this.#string(node.text));
      case 'number':
        return this.#at(node, () =>
          constant('number', /[.e]/i.test(node.text) ? fromDouble(Number(node.text)) : parseNumber(node.text)),
        );
      case 'keyword':
        return node.value === null ? constant('string', null) : constant('boolean', node.value);
      case 'parameter':
        return constant('string', this.#scope.parameter?.(node.name) ?? null);
    }
  }

  /** Text in quotes may hold expressions of its own. */
  #string(content: string): Operand {
    const spans = findExpressions(content);
    if (spans.length === 0) return constant('string', unescape(content));
    const inner = new Compiler(content, this.#scope, this.#methods);
    const parts = textAround(content, spans).flatMap((piece, index) => {
      const chain = spans[index] && parseExpression(content, spans[index]);
      const literal = unescape(chain && isBareAttribute(chain) ? halveTrailingDollars(piece) : piece);
      return [...(literal ? [constant('string', literal)] : []), ...(chain ? [inner.expression(chain)] : [])];
    });
    return parts.length === 1 ? operand('string', text(parts[0]!)) : concatenate(parts);
  }

  #functionNames(): string[] {
    return [methods, this.#methods, reducers, starters, selectors].flatMap((table) => Object.keys(table));
  }

  #unknown(call: Call): never {
    const { name } = call;
    const names = this.#functionNames();
    if (!names.includes(name)) {
      // Other languages' names are often longer: toUpperCase, lengthOf.
      const hint = didYouMean(name, names) || didYouMean(name.slice(0, -3), names);
      this.#fail(call, `There is no function "${name}".${hint}`);
    }
    if (find(starters, name) || find(selectors, name)) this.#fail(call, `${name}() can only start an expression`);
    this.#fail(call, `${name}() needs a subject, as in \${filename:${name}(…)}`);
  }

  #at<T>(node: Node, compile: () => T): T {
    try {
      return compile();
    } catch (error) {
      // An error in an embedded expression already shows its own text.
      throw error instanceof ExpressionError ? error : located(error, this.#source, node.at);
    }
  }

  #fail(node: Node, problem: string): never {
    throw new ExpressionError(problem, this.#source, node.at);
  }
}

/** The second pass over quoted text: `$${…}` loses half its dollars, and `\\` is one backslash. */
function unescape(content: string): string {
  const spans = findEscapes(content);
  const halved = textAround(content, spans).map((piece, index) => {
    const span = spans[index];
    return span ? piece + content.slice(span.start, span.end).replace(/\$\$(?=\$*\{)/g, '$') : piece;
  });
  return halved.join('').replace(/\\(\\|$)/g, '$1');
}
