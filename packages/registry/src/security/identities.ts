import { TLSSocket } from 'node:tls';
import type { Socket } from 'node:net';
import { badRequest } from '../errors.ts';
import type { IdentityMapping } from '../settings.ts';

/** The subject of a verified client certificate, as NiFi writes it: `CN=nifi, OU=Data`. */
export function certificateSubject(socket: Socket): string | undefined {
  if (!(socket instanceof TLSSocket && socket.authorized)) return undefined;
  return socket.getPeerX509Certificate()?.subject?.split('\n').reverse().join(', ');
}

export function mapIdentity(identity: string, mappings: readonly IdentityMapping[]): string {
  const mapping = mappings.find(({ pattern }) => pattern.exec(identity)?.[0] === identity);
  if (!mapping) return identity;
  const mapped = identity.replace(mapping.pattern, mapping.value);
  return { NONE: mapped, LOWER: mapped.toLowerCase(), UPPER: mapped.toUpperCase() }[mapping.transform];
}

/** `<user><proxy>` as its identities, the end user first. An anonymous one is empty. */
export function parseProxiedEntities(header: string): string[] {
  const entities = [...header.matchAll(/<(?:<([A-Za-z0-9+/=]+)>|((?:\\[<>]|\\(?![<>])|[^\\<>])*))>/gy)];
  if (entities.length === 0 || entities.map(([whole]) => whole).join('') !== header) {
    throw badRequest('X-ProxiedEntitiesChain must look like <user><proxy>.');
  }
  return entities.map(([, encoded, plain = '']) =>
    (encoded ? Buffer.from(encoded, 'base64').toString() : plain).replace(/\\([<>])/g, '$1'),
  );
}
