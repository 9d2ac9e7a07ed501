/** What an expression reads its attributes from. A FlowFile is one. */
export interface Subject {
  attribute(name: string): string | undefined;
  attributeNames(): Iterable<string>;
  /** Read as `fileSize`. */
  readonly size?: number;
  /** Its time is read as `entryDate` and `lineageStartDate`. */
  readonly identity?: { readonly enteredAt: number };
}

/** What a component adds to one evaluation. */
export interface Evaluation {
  /** Extra variables, such as `$1` or `field.value`. They hide attributes of the same name. */
  variable?(name: string): string | undefined;
  /** Answers `getStateValue`. */
  state?(key: string): string | undefined;
  /** Applied to each expression's result unless it is null, and not to the text around it. */
  decorate?(result: string): string;
}

/** What is known when a template is compiled. */
export interface Scope {
  /** Variables, system properties and the environment: asked when the subject lacks the attribute. */
  variable?(name: string): string | undefined;
  /** Answers `#{name}` inside an expression, once, at compile time. */
  parameter?(name: string): string | null | undefined;
}

export type ResultType = 'string' | 'boolean' | 'number' | 'date' | 'instant';

/** Text with any number of `${…}` expressions in it, compiled. */
export interface Template {
  readonly source: string;
  /** The result, when there is no expression. */
  readonly constant: string | undefined;
  /** `string`, unless the text is exactly one expression. */
  readonly resultType: ResultType;
  /** An expression that gives null adds nothing. Throws an `ExpressionError`. */
  evaluate(subject?: Subject, evaluation?: Evaluation): string;
}
