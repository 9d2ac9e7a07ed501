import { HeadraceError } from './errors.ts';

/**
 * `unknown-type`, `unknown-property` and `unsupported-value` mean that the gap is ours; `unreadable-flow` that a file
 * did not load; `missing-dependency` that an optional driver or runtime is absent.
 */
export type ProblemCode =
  | 'unreadable-flow'
  | 'unknown-type'
  | 'unknown-property'
  | 'unsupported-value'
  | 'missing-dependency'
  | 'missing-property'
  | 'missing-secret'
  | 'missing-service'
  | 'invalid-value'
  | 'unknown-parameter'
  | 'unknown-name'
  | 'invalid-connection'
  | 'invalid-configuration'
  | 'hazard';

export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

/** One thing wrong with a flow or its configuration. The message names the offending value and the next step. */
export interface Problem extends Partial<Place> {
  readonly severity: 'error' | 'warning';
  readonly code: ProblemCode;
  readonly component?: string;
  readonly message: string;
}

export const isError = (problem: Problem): boolean => problem.severity === 'error';

export function formatProblem({ file, line, column, severity, component, message }: Partial<Problem>): string {
  const place = file && [file, line, column].filter((part) => part !== undefined).join(':');
  return [place, severity, component, message].filter(Boolean).join(': ');
}

/** A flow or its configuration cannot be used. It carries every problem found, not only the first. */
export class ConfigurationError extends HeadraceError {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[], options?: ErrorOptions) {
    super('invalid-configuration', problems.map(formatProblem).join('\n'), options);
    this.problems = problems;
  }

  static of(code: ProblemCode, message: string, place?: Partial<Place>): ConfigurationError {
    return new ConfigurationError([{ ...place, severity: 'error', code, message }]);
  }
}
