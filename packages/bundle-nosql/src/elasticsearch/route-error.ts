import { describeError, type FlowFile, type ProcessorContext, type Routes } from '@headrace/sdk';
import { UnavailableError } from './connection.ts';

/** What may pass goes to `retry`, or rolls back where that would drop it. `attribute` gets the reason. */
export function routeError(
  flowFile: FlowFile,
  error: unknown,
  attribute: string,
  context: ProcessorContext,
  to: Routes<'failure' | 'retry'>,
): void {
  const isPassing = error instanceof UnavailableError;
  if (isPassing && !context.isConnected('retry')) throw error;
  const failed = flowFile.withAttributes({ [attribute]: describeError(error) });
  if (isPassing) to.retry.penalized(failed, error);
  else to.failure(failed, error);
}
