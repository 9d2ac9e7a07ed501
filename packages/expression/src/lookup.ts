import { interned } from './interned.ts';
import type { Run } from './operands.ts';
import type { Evaluation, Scope, Subject } from './types.ts';

const identifiers = new WeakMap<object, number>();
let lastIdentifier = 0;

function identifierOf({ identity }: Subject): number | undefined {
  if (identity && !identifiers.has(identity)) identifiers.set(identity, ++lastIdentifier);
  return identity && identifiers.get(identity);
}

const enteredAt = (subject: Subject): number | undefined => subject.identity?.enteredAt;

/** What NiFi lets an expression read of a FlowFile besides its attributes, which these hide. */
const PROPERTIES = new Map<string, (subject: Subject) => number | undefined>([
  ['fileSize', (subject) => subject.size],
  ['entryDate', enteredAt],
  ['lineageStartDate', enteredAt],
  ['lastQueueDate', enteredAt],
  ['flowFileId', identifierOf],
  ['queueDateIndex', identifierOf],
]);

/** Every name that a pattern can match. */
export const namesOf = (subject: Subject): Set<string> =>
  new Set([...(subject.identity ? PROPERTIES.keys() : []), ...subject.attributeNames()]);

export function lookUp(
  name: string,
  subject: Subject,
  evaluation: Evaluation | undefined,
  scope: Scope,
): string | null {
  return (
    evaluation?.variable?.(name) ??
    PROPERTIES.get(name)?.(subject)?.toString() ??
    subject.attribute(name) ??
    scope.variable?.(name) ??
    null
  );
}

/** `lookUp` for a name that is known at compile time. */
export function compileLookUp(text: string, scope: Scope): Run<string | null> {
  if (PROPERTIES.has(text)) return (subject, evaluation) => lookUp(text, subject, evaluation, scope);
  const name = interned(text);
  return (subject, evaluation) =>
    evaluation?.variable?.(name) ?? subject.attribute(name) ?? scope.variable?.(name) ?? null;
}
