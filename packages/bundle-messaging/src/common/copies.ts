import { ConfigurationError, type ProcessorContext } from '@headrace/sdk';

/** A broker admits one connection for each client identifier, so later copies of a flow add their number. */
export const clientIdFor = (id: string | undefined, { share }: ProcessorContext): string | undefined =>
  id && share.index > 0 ? `${id}-${share.index}` : id || undefined;

export function refuseCopies({ share, name }: ProcessorContext, remedy: string): void {
  if (share.count === 1) return;
  const reason = `each copy would get every message. ${remedy}`;
  throw ConfigurationError.of(
    'invalid-configuration',
    `"${name}" cannot run with --concurrency or --workers: ${reason}`,
  );
}
