import { createHash } from 'node:crypto';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** NiFi's identifiers are UUIDs. Any other becomes one by its hash, so that the same flow always gives the same file. */
export function uuidFor(id: string): string {
  if (UUID.test(id)) return id;
  const hash = createHash('sha256').update(id).digest('hex');
  return hash.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
