import { z } from 'zod';
import { conflict, unauthenticated } from '../errors.ts';
import { type Call, readJson, write } from '../http/call.ts';
import { Reply, type Route } from '../http/route.ts';
import { credentialsOf } from '../security/authenticator.ts';
import { fingerprint, hashPassword, issueToken, MIN_SECRET_LENGTH } from '../security/credentials.ts';
import { tenants, tokens } from '../store/tables.ts';
import { authorize, requireSecured, ResourcePermissions, resourcePermissions } from './access-views.ts';
import { tenantOf } from './tenants.ts';

const HOUR = 3_600_000;
const SESSION_LIFETIME = 12 * HOUR;

const CurrentUser = z.object({
  identity: z.string(),
  anonymous: z.boolean(),
  loginSupported: z.boolean(),
  oidcLoginSupported: z.boolean(),
  resourcePermissions: ResourcePermissions,
});
const NewPassword = z.object({ password: z.string().min(MIN_SECRET_LENGTH).max(1000) });
const NewToken = z.object({ days: z.int().min(1).max(3650).default(90) });

const tokenReply = (token: string): Reply => Reply.text(token, { 'cache-control': 'no-store' });

/** A token cannot buy another, or a stolen one would never run out. */
async function logIn(call: Call): Promise<Reply> {
  requireSecured(call);
  const credentials = credentialsOf(call.request);
  const user = call.caller.identity === undefined ? undefined : call.access.user(call.caller.identity);
  if (!user || (credentials && (!credentials.identity || call.access.tokens.has(fingerprint(credentials.secret))))) {
    throw unauthenticated('Send a user name and password with Basic authentication.');
  }
  return write(call, async (tx) => {
    await tx.audit('Logged in');
    return tokenReply(await issueToken(tx, user, SESSION_LIFETIME));
  });
}

async function logOut(call: Call): Promise<Reply> {
  requireSecured(call);
  const id = fingerprint(credentialsOf(call.request)?.secret ?? '');
  if (!call.access.tokens.has(id)) throw unauthenticated('Send the token that is to be revoked.');
  await write(call, async (tx) => {
    await tokens.delete(tx, { id });
    await tx.audit('Logged out');
  });
  return Reply.text('');
}

/** Who can set a user's credentials can act as that user, so it takes the right to grant anything. */
function authorizeCredentials(call: Call): void {
  authorize(call, 'write', '/tenants');
  authorize(call, 'write', '/policies');
}

async function setPassword(call: Call): Promise<Reply> {
  authorizeCredentials(call);
  const passwordHash = await hashPassword((await readJson(call, NewPassword)).password);
  return write(call, async (tx) => {
    const user = await tenants.save(tx, { ...(await tenantOf(call, 'user', tx)), passwordHash });
    await tokens.delete(tx, { user_id: user.identifier });
    await tx.audit(`Set the password of "${user.identity}"`);
    return Reply.text('');
  });
}

async function createToken(call: Call): Promise<Reply> {
  authorizeCredentials(call);
  const { days } = await readJson(call, NewToken);
  return write(call, async (tx) => {
    const user = await tenantOf(call, 'user', tx);
    await tx.audit(`Issued a token to "${user.identity}" for ${days} days`);
    return tokenReply(await issueToken(tx, user, days * 24 * HOUR));
  });
}

function revokeTokens(call: Call): Promise<Reply> {
  authorize(call, 'write', '/tenants');
  return write(call, async (tx) => {
    const user = await tenantOf(call, 'user', tx);
    await tokens.delete(tx, { user_id: user.identifier });
    await tx.audit(`Revoked the tokens of "${user.identity}"`);
    return Reply.text('');
  });
}

export const accessRoutes: Route[] = [
  {
    method: 'GET',
    path: '/access',
    summary: 'Say who the caller is, and what they may do',
    returns: CurrentUser,
    handle: ({ caller, access }): z.infer<typeof CurrentUser> => ({
      identity: caller.name,
      anonymous: caller.identity === undefined,
      loginSupported: access.isSecured,
      oidcLoginSupported: false,
      resourcePermissions: resourcePermissions(caller),
    }),
  },
  ...['/access/token', '/access/token/login'].map((path): Route => ({
    method: 'POST',
    path,
    summary: 'Trade Basic credentials for a token that lasts 12 hours',
    status: 201,
    returns: 'text/plain',
    handle: logIn,
  })),
  {
    method: 'POST',
    path: '/access/token/kerberos',
    summary: 'Always 409, as from a NiFi Registry without Kerberos',
    handle() {
      throw conflict('This registry does not support Kerberos. Use a password, a token or a client certificate.');
    },
  },
  { method: 'DELETE', path: '/access/logout', summary: "Revoke the request's token", handle: logOut },
  {
    method: 'PUT',
    path: '/tenants/users/:id/password',
    summary: "Set a user's password, and revoke their tokens",
    accepts: NewPassword,
    handle: setPassword,
  },
  {
    method: 'POST',
    path: '/tenants/users/:id/tokens',
    summary: 'Issue a token to a user',
    status: 201,
    accepts: NewToken,
    returns: 'text/plain',
    handle: createToken,
  },
  {
    method: 'DELETE',
    path: '/tenants/users/:id/tokens',
    summary: "Revoke all of a user's tokens",
    handle: revokeTokens,
  },
];
