import { z } from 'zod';
import { badRequest } from '../errors.ts';
import { type Call, wholeNumber } from '../http/call.ts';
import type { Revision } from '../model.ts';

/** NiFi Registry's optimistic locking. It is off by default, since NiFi itself does not always send revisions. */

export const revisionClaim = z
  .object({ version: z.int().nullish(), clientId: z.string().max(500).nullish() })
  .nullish();
type Claim = z.infer<typeof revisionClaim>;

export const REVISION_QUERY = { version: 'The revision, if revisions are on', clientId: "The revision's client" };

const UNUSED: Revision = { version: 0 };

export function firstRevision(call: Call, claim: Claim): Revision {
  if (call.settings.revisions && claim?.version !== 0)
    throw badRequest('A new entity needs a revision with version 0.');
  return nextRevision(call, UNUSED, claim);
}

export function nextRevision({ settings }: Call, current: Revision, claim: Claim): Revision {
  if (!settings.revisions) return UNUSED;
  if (claim?.version == null) throw badRequest('Revisions are on, so the request needs one.');
  const clientId = claim.clientId ?? undefined;
  if (claim.version !== current.version && (clientId === undefined || clientId !== current.clientId)) {
    throw badRequest(`Revision ${claim.version} is not the current one, ${current.version}. Fetch the entity again.`);
  }
  return { version: current.version + 1, clientId };
}

export function checkRevisionInQuery(call: Call, current: Revision): void {
  if (!call.settings.revisions) return;
  const { version, clientId } = call.query;
  const claimed = version === undefined ? undefined : wholeNumber('revision', version);
  nextRevision(call, current, { version: claimed, clientId: clientId?.toString() });
}
