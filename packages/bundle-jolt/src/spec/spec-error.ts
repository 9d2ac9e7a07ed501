import { isJsonObject, stringifyJson, type JsonObject, type JsonValue } from '@headrace/expression/json';

export class SpecError extends Error {
  readonly problem: string;
  readonly place: readonly string[];

  constructor(problem: string, place: readonly string[] = []) {
    super(place.length > 0 ? `at ${place.join(' > ')}: ${problem}` : problem);
    this.problem = problem;
    this.place = place;
  }
}

/** Compiles one part of a specification, and adds its name to the place of any fault in it. */
export function within<T>(part: string, compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    throw error instanceof SpecError ? new SpecError(error.problem, [part, ...error.place]) : error;
  }
}

export const unexpected = (expected: string, found: JsonValue | undefined): SpecError =>
  new SpecError(
    `expected ${expected}, but found ${found === undefined ? 'nothing' : stringifyJson(found).slice(0, 60)}`,
  );

export function specObject(spec: JsonValue | undefined): JsonObject {
  if (!isJsonObject(spec)) throw unexpected('a JSON object', spec);
  return spec;
}
