import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import { ApiError, unauthenticated } from '../errors.ts';
import type { Action, Tenant } from '../model.ts';
import type { Settings } from '../settings.ts';
import { type AccessControl, Caller } from './access-control.ts';
import { fingerprint, matchesPassword } from './credentials.ts';
import { certificateSubject, mapIdentity, parseProxiedEntities } from './identities.ts';

const MAX_ATTEMPTS = 10;
const LOCKOUT = 60_000;

const UNRESTRICTED = new Caller(undefined, () => true);

const actionOf = (method = ''): Action =>
  /^(GET|HEAD)$/.test(method) ? 'read' : method === 'DELETE' ? 'delete' : 'write';

/** The bearer token or the Basic password, and with the latter the user's name. */
export function credentialsOf({ headers }: IncomingMessage): { identity?: string; secret: string } | undefined {
  if (headers.authorization === undefined) return undefined;
  const [, scheme = '', value = ''] = /^(\w+) +(\S+)$/.exec(headers.authorization) ?? [];
  if (scheme.toLowerCase() === 'bearer') return { secret: value };
  const [, identity, secret] = /^([^:]*):(.*)$/s.exec(Buffer.from(value, 'base64').toString()) ?? [];
  if (scheme.toLowerCase() === 'basic' && secret !== undefined) return { identity, secret };
  throw unauthenticated('The Authorization header must be "Bearer TOKEN" or Basic.');
}

export class Authenticator {
  readonly #settings: Settings;
  readonly #adminToken: string | undefined;
  readonly #attempts = new LRUCache<string, number>({ max: 10_000, ttl: LOCKOUT });

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#adminToken = settings.admin?.token && fingerprint(settings.admin.token.reveal());
  }

  async callerOf(request: IncomingMessage, access: AccessControl): Promise<Caller> {
    if (!access.isSecured) return UNRESTRICTED;
    const callerNamed = (name: string | undefined): Caller => {
      const identity = name ? mapIdentity(name, this.#settings.identityMappings) : undefined;
      return access.callerFor(identity === undefined ? undefined : access.user(identity), identity);
    };
    const user = await this.#userOf(request, access);
    const sender = user ? access.callerFor(user) : callerNamed(certificateSubject(request.socket));

    const chain = request.headers['x-proxiedentitieschain'];
    if (!chain) return sender;
    const [endUser, ...proxies] = parseProxiedEntities(String(chain)).map(callerNamed);
    for (const proxy of [sender, ...proxies]) proxy.require(actionOf(request.method), '/proxy');
    return endUser!;
  }

  async #userOf(request: IncomingMessage, access: AccessControl): Promise<Tenant | undefined> {
    const credentials = credentialsOf(request);
    if (!credentials) return undefined;
    // Maven can send a token only as a password.
    const holder = this.#holderOf(fingerprint(credentials.secret), access);
    if (holder) return holder;
    if (credentials.identity === undefined) throw unauthenticated('The token is unknown, expired or revoked.');

    const key = `${request.socket.remoteAddress} ${credentials.identity}`;
    const attempts = this.#attempts.get(key) ?? 0;
    if (attempts >= MAX_ATTEMPTS) throw new ApiError(429, 'Too many attempts with a password. Wait a minute.');
    // Counted first, so that guesses in parallel count too.
    this.#attempts.set(key, attempts + 1);
    const user = access.user(credentials.identity);
    if (!(await matchesPassword(credentials.secret, user?.passwordHash))) {
      throw unauthenticated('The user name or the password is wrong.');
    }
    this.#attempts.delete(key);
    return user;
  }

  #holderOf(tokenFingerprint: string, access: AccessControl): Tenant | undefined {
    if (tokenFingerprint === this.#adminToken) return access.user(this.#settings.admin!.identity);
    const token = access.tokens.get(tokenFingerprint);
    return token && token.expires > Date.now() ? access.tenants.get(token.userId) : undefined;
  }
}
