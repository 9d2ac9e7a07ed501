import { createHash, createHmac, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import type { Tenant } from '../model.ts';
import type { Sql } from '../store/database.ts';
import { tokens } from '../store/tables.ts';

export const MIN_SECRET_LENGTH = 12;

const SCHEME = 'scrypt1';
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };

const derive = (password: string, salt: string): Promise<Buffer> =>
  new Promise((resolve, reject) => {
    scrypt(password.normalize(), salt, 32, COST, (error, key) => (error ? reject(error) : resolve(key)));
  });

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return [SCHEME, salt, (await derive(password, salt)).toString('hex')].join(':');
}

/** Takes as long without a hash, so that the time does not tell which users exist. */
export async function matchesPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [, salt = '', key] = hash?.split(':') ?? [];
  const derived = await derive(password, salt);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'hex'));
}

export const fingerprint = (token: string): string => createHash('sha256').update(token).digest('hex');

/**
 * A JWT, since NiFi's clients expect one. It is checked by its stored fingerprint and not by its signature, so it can
 * be revoked, and replicas share no key.
 */
export async function issueToken(sql: Sql, user: Tenant, lifetime: number): Promise<string> {
  const now = Date.now();
  const expires = now + lifetime;
  const claims = { sub: user.identity, iat: Math.floor(now / 1000), exp: Math.floor(expires / 1000) };
  const parts = [{ alg: 'HS256', typ: 'JWT' }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString('base64url'),
  );
  const token = [...parts, createHmac('sha256', randomBytes(32)).update(parts.join('.')).digest('base64url')].join('.');
  await sql.query('DELETE FROM tokens WHERE expires < ?', now);
  await tokens.save(sql, { identifier: fingerprint(token), userId: user.identifier, expires });
  return token;
}
