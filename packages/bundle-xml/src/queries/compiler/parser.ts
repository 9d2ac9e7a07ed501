import { ATTRIBUTE, ELEMENT, TEXT } from '../node.ts';
import type { Language, Query } from '../query.ts';
import { asOutput, leaveToEngine, NEEDS_ENGINE, type Expression } from './expression.ts';
import { call, TAKES_CONTEXT } from './functions.ts';
import { conditional, loop, NOTHING, OPERATORS, sequence, type Variable } from './operators.ts';
import {
  anyNode,
  filtered,
  nameTest,
  stepFrom,
  stepFromAnyDepth,
  textsFrom,
  type NodeTest,
  type Predicate,
  type Step,
} from './paths.ts';
import { Tokens } from './tokens.ts';

const CONTEXT: Expression = { type: 'nodes', run: (node) => [node] };
const STARTS_STEP = /^(?:[A-Za-z_*@]|\.\.)/;
const KIND_TESTS = new Map<string, NodeTest>([
  ['text', ({ nodeType }) => nodeType === TEXT],
  ['node', anyNode],
]);

/**
 * Compiles the common part of XPath and XQuery, without the cost of the engine. Undefined for any
 * other query. The result throws `NEEDS_ENGINE` for a document that it cannot answer for.
 */
export function compileCommon(text: string, language: Language): Query | undefined {
  try {
    const run = asOutput(new Parser(text, language).query());
    return (document) => run(document, 1, 1);
  } catch (error) {
    if (error === NEEDS_ENGINE) return undefined;
    throw error;
  }
}

/** What an expression with a context node of its own has read so far. */
interface Focus {
  readsNode: boolean;
  readsPosition: boolean;
}

class Parser {
  private readonly tokens: Tokens;
  private readonly isXQuery: boolean;
  private readonly namespaces = new Map<string, string>();
  private variables: ReadonlyMap<string, Variable> = new Map();
  /** Undefined where the context node is the document. */
  private focus: Focus | undefined = undefined;

  constructor(text: string, language: Language) {
    this.tokens = new Tokens(text);
    this.isXQuery = language === 'XQuery';
  }

  query(): Expression {
    while (this.isXQuery && this.tokens.skip('declare', 'namespace')) {
      const prefix = this.tokens.take(/^(?!xml|fn$)[A-Za-z_][\w-]*$/);
      this.tokens.expect('=');
      if (this.namespaces.has(prefix)) leaveToEngine();
      this.namespaces.set(prefix, this.tokens.take(/^["'](?!.*w3\.org\/(?:XML|2000\/xmlns))\S+.$/).slice(1, -1));
      this.tokens.expect(';');
    }
    return this.until('');
  }

  private until(closing: string): Expression {
    return this.list(closing).reduce(sequence);
  }

  private list(closing: string): Expression[] {
    const expressions = [this.single()];
    while (this.tokens.skip(',')) expressions.push(this.single());
    this.tokens.expect(closing);
    return expressions;
  }

  private single(): Expression {
    if (this.tokens.peek(1).startsWith('$') && this.tokens.skip('for')) return this.loop();
    if (!this.tokens.skip('if', '(')) return this.binary(0);
    const condition = this.until(')');
    return conditional(condition, this.after('then'), this.after('else'));
  }

  private after(keyword: string): Expression {
    if (this.tokens.takeOperator() !== keyword) leaveToEngine();
    return this.single();
  }

  private loop(): Expression {
    const [name, source, outer] = [this.tokens.take(), this.after('in'), this.variables];
    const variable: Variable = { nodes: [] };
    this.variables = new Map(outer).set(name, variable);
    const body =
      this.isXQuery && this.tokens.peek() === 'where'
        ? conditional(this.after('where'), this.after('return'), NOTHING)
        : this.after('return');
    this.variables = outer;
    return loop(variable, source, body);
  }

  private binary(level: number): Expression {
    const operators = OPERATORS[level];
    if (operators === undefined) return this.path();
    let left = this.binary(level + 1);
    while (operators.has(this.tokens.peek()))
      left = operators.get(this.tokens.takeOperator())!(left, this.binary(level + 1));
    return left;
  }

  private path(): Expression {
    const { tokens } = this;
    let path: Expression | undefined;
    if (tokens.peek().startsWith('/')) {
      // In a predicate or a loop, the whole document would be searched again for each node.
      if (this.focus || this.variables.size > 0) leaveToEngine();
      if (/^[),]?$/.test(tokens.peek(1)) && tokens.skip('/')) return CONTEXT;
    } else if (this.isAtStep()) {
      this.note('readsNode');
      path = stepFrom(undefined, this.step());
    } else path = this.predicates(this.primary());
    for (;;) {
      if (tokens.skip('//')) path = stepFromAnyDepth(path, this.step());
      else if (!tokens.skip('/')) return path!;
      else if (this.isAtStep()) path = stepFrom(path, this.step());
      else path = textsFrom(path ?? CONTEXT, this.focused(() => this.call()).expression);
    }
  }

  private isAtStep(): boolean {
    const token = this.tokens.peek();
    return STARTS_STEP.test(token) && (this.tokens.peek(1) !== '(' || KIND_TESTS.has(token));
  }

  private step(): Step {
    const { tokens } = this;
    let axis = 'child';
    if (tokens.skip('@')) axis = 'attribute';
    else if (tokens.peek().endsWith('::')) axis = tokens.take().slice(0, -2);
    else if (tokens.skip('..')) return { axis: 'parent', test: anyNode, predicates: [] };
    const test = this.nodeTest(axis === 'attribute' ? ATTRIBUTE : ELEMENT);
    const predicates: Predicate[] = [];
    while (tokens.skip('[')) predicates.push(this.predicate());
    return { axis, test, predicates };
  }

  /** A name matches only nodes of this type. */
  private nodeTest(nodeType: number): NodeTest {
    const name = this.tokens.take(/^(?!\*:\*|.*::)[A-Za-z_*]/);
    if (this.tokens.skip('(', ')')) return KIND_TESTS.get(name) ?? leaveToEngine();
    const [local, prefix] = name.split(':').reverse();
    let namespace: string | null | undefined = null;
    if (name.startsWith('*')) namespace = undefined;
    else if (prefix !== undefined) namespace = this.namespaces.get(prefix) ?? leaveToEngine();
    return nameTest(nodeType, namespace, local === '*' ? undefined : local);
  }

  private predicates(expression: Expression): Expression {
    return this.tokens.skip('[') ? this.predicates(filtered(expression, this.predicate())) : expression;
  }

  private predicate(): Predicate {
    const predicate = this.focused(() => this.until(']'));
    // The engine evaluates a constant even where there is no node, and so may fail.
    const { expression, readsNode, readsPosition } = predicate;
    return readsNode || readsPosition || expression.literal !== undefined ? predicate : leaveToEngine();
  }

  private focused(parse: () => Expression): Predicate {
    const outer = this.focus;
    const focus = (this.focus = { readsNode: false, readsPosition: false });
    const expression = parse();
    this.focus = outer;
    return { expression, ...focus };
  }

  private note(use: keyof Focus): void {
    if (this.focus) this.focus[use] = true;
    else if (use === 'readsPosition') leaveToEngine();
  }

  private primary(): Expression {
    const { tokens } = this;
    if (tokens.skip('(', ')')) return NOTHING;
    if (tokens.skip('(')) return this.until(')');
    if (tokens.skip('.')) return this.context();
    if (STARTS_STEP.test(tokens.peek())) return this.call();
    const token = tokens.take();
    if (/^["']/.test(token)) {
      const literal = token.slice(1, -1);
      return { type: 'string', run: () => literal, literal };
    }
    if (/^\d/.test(token)) {
      const literal = Number(token);
      return { type: 'number', run: () => literal, literal };
    }
    const variable = this.variables.get(token) ?? leaveToEngine();
    return { type: 'nodes', run: () => variable.nodes };
  }

  private context(): Expression {
    this.note('readsNode');
    return CONTEXT;
  }

  private call(): Expression {
    const name = this.tokens.take().replace(/^fn:/, '');
    this.tokens.expect('(');
    if (!this.tokens.skip(')')) return call(name, this.list(')'));
    if (name === 'position' || name === 'last') this.note('readsPosition');
    return call(name, TAKES_CONTEXT.test(name) ? [this.context()] : []);
  }
}
