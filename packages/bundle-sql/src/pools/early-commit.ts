import { lazy, type ProcessorContext } from '@headrace/sdk';
import type { Session } from './session.ts';

/**
 * Gives what a processor calls before its FlowFiles go on. A later script, command or HTTP call may reach the database
 * by a connection of its own, which would miss the session's writes, or wait for its locks for ever.
 */
export function earlyCommit(
  context: ProcessorContext,
  role: 'reader' | 'writer' | 'auto-commit',
): (session: Session) => Promise<void> | undefined {
  const isNeeded = lazy(() => role === 'auto-commit' || context.downstreamEffects.has('calls'));
  return (session) => (isNeeded() && (role !== 'reader' || !session.hasWritten) ? session.commit() : undefined);
}
