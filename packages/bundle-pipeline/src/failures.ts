import type { FlowFile, Route } from '@headrace/sdk';
import { flowFileFor } from './elements/index.ts';

/** What was thrown, by the content of the element's FlowFile. An attribute could hold only its message. */
const thrown = new WeakMap<object, unknown>();

export function failElement(failure: Route, element: unknown, parent: FlowFile, error: unknown): void {
  const flowFile = flowFileFor(element, parent);
  const cause = error ?? new Error('The function threw nothing.');
  thrown.set(flowFile.content, cause);
  failure(flowFile, cause);
}

/** Why a FlowFile was routed to a failure relationship, by this bundle or by any other component. */
export function failureOf(flowFile: FlowFile): unknown {
  const message = flowFile.attribute('headrace.failure') ?? 'The element was not accepted.';
  return thrown.get(flowFile.content) ?? new Error(message);
}
