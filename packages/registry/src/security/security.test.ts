import { Secret } from '@headrace/sdk';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { type Api, basic, startApi, temporaryFolder } from '../../test/api.ts';
import { definition } from '../../test/flows.ts';
import { parseProxiedEntities } from './identities.ts';

const ADMIN_TOKEN = 'the-admin-token-of-this-test';
const admin = { identity: 'admin', token: new Secret(ADMIN_TOKEN) };

async function secured(settings = {}) {
  const stranger = await startApi({ admin, ...settings });
  return { stranger, root: stranger.as(ADMIN_TOKEN) };
}

async function newUser(root: Api, identity: string) {
  const { identifier } = await root.call('POST', '/tenants/users', { identity });
  return { identifier, api: root.as(await root.call('POST', `/tenants/users/${identifier}/tokens`, {})) };
}

describe('without authentication', () => {
  it('refuses to listen beyond loopback', async () => {
    await expect(startApi({ host: '0.0.0.0' })).rejects.toThrow('without authentication');
    await expect(startApi({ host: '' })).rejects.toThrow('without authentication');
    await expect(startApi({ host: '0.0.0.0', admin })).rejects.toThrow('without TLS');
  });

  it.each([
    { host: 'example.org' },
    { host: 'localhost.example.org' },
    { origin: 'http://example.org' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
  ] as Record<string, string>[])('rejects a request with %o', async (headers) => {
    const api = await startApi();
    expect(await api.status('POST', '/buckets', { name: 'a' }, headers)).toBe(403);
    expect(await api.status('GET', '/buckets', undefined, headers)).toBe(403);
    expect(await api.call('GET', '/buckets', undefined, { origin: api.url })).toEqual([]);
  });

  it('has no users or policies', async () => {
    const api = await startApi();
    expect(await api.call('GET', '/access')).toMatchObject({
      identity: 'anonymous',
      anonymous: true,
      loginSupported: false,
    });
    for (const path of ['/tenants/users', '/policies', '/access/token/login'])
      expect(await api.status('POST', path, {})).toBe(409);
  });
});

describe('with authentication', () => {
  it('grants reading, writing and deleting separately, by bucket', async () => {
    const { root, stranger } = await secured();
    const { path, bucketId, flowId } = await root.newFlow(await root.newBucket(), 'f', definition('a'));
    const hidden = await root.newFlow(await root.newBucket('hidden'), 'f', definition('a'));
    const { api, identifier } = await newUser(root, 'user');
    const team = await root.call('POST', '/tenants/user-groups', { identity: 'team', users: [{ identifier }] });
    const grant = (action: string) =>
      root.call('POST', '/policies', { action, resource: `/buckets/${bucketId}`, userGroups: [team] });
    const attempts = async (who: Api) => [
      await who.status('GET', `/flows/${flowId}/versions/1`),
      await who.status('POST', `${path}/versions/import`, definition('b')),
      await who.status('PUT', 'maven/main/g/a/1/a-1.nar', 'x'),
      await who.status('DELETE', path),
    ];

    await root.call('GET', `/flows/${flowId}/versions/1`);
    expect(await attempts(stranger)).toEqual([401, 401, 401, 401]);
    expect(await attempts(api)).toEqual([403, 403, 403, 403]);
    await grant('read');
    expect(await attempts(api)).toEqual([200, 403, 403, 403]);
    expect(await api.call('GET', '/items')).toMatchObject([
      { identifier: flowId, permissions: { canRead: true, canWrite: false } },
    ]);
    await grant('write');
    expect(await attempts(api)).toEqual([200, 201, 201, 403]);
    expect((await api.call('GET', `${path}/versions/latest/metadata`)).author).toBe('user');
    expect(await api.status('PUT', `/buckets/${bucketId}`, { allowPublicRead: true })).toBe(403);
    expect(await api.status('GET', `/buckets/${bucketId}/flows/${hidden.flowId}/versions/1`)).toBe(409);
    for (const closed of [
      `${hidden.path}/versions/1`,
      `${hidden.path}/diff/1/1`,
      `${hidden.path}/versions/1/diagram`,
      '/tenants/users',
      '/policies',
      '/audit',
      'metrics',
    ]) {
      expect(await api.status('GET', closed), closed).toBe(403);
    }
    await grant('delete');
    expect(await attempts(api)).toEqual([200, 201, 201, 200]);
  });

  it('takes a right away at once', async () => {
    const { root } = await secured();
    const { path, bucketId } = await root.newFlow(await root.newBucket(), 'f', definition('a'));
    const { api, identifier } = await newUser(root, 'user');
    await root.call('POST', '/policies', { action: 'read', resource: `/buckets/${bucketId}`, users: [{ identifier }] });
    expect(await api.status('GET', `${path}/versions/1`)).toBe(200);
    const policy = await root.call('GET', `/policies/read/buckets/${bucketId}`);
    await root.call('PUT', `/policies/${policy.identifier}`, { ...policy, users: [] });
    expect(await api.status('GET', `${path}/versions/1`)).toBe(403);
    await root.call('DELETE', `/tenants/users/${identifier}`);
    expect(await api.status('GET', '/access')).toBe(401);
  });

  it('lets anyone read a public bucket, and no more', async () => {
    const { root, stranger } = await secured();
    await root.newBucket('private');
    const { path } = await root.newFlow(
      await root.newBucket('public', { allowPublicRead: true }),
      'f',
      definition('a'),
    );
    expect(await stranger.call('GET', '/buckets')).toMatchObject([{ name: 'public' }]);
    expect(await stranger.status('GET', `${path}/versions/1`)).toBe(200);
    expect(await stranger.status('DELETE', path)).toBe(401);
  });

  it('trades a password for a token, which logging out and time both end', async () => {
    const password = 'a password: with é';
    const { stranger } = await secured({ admin: { ...admin, password: new Secret(password) } });
    const logIn = (secret: string) => stranger.send('POST', '/access/token/login', undefined, basic('admin', secret));
    expect((await logIn('wrong')).status).toBe(401);
    const [first, second] = [await logIn(password), await logIn(password)];
    expect(first.status).toBe(201);
    expect((await logIn(first.text)).status).toBe(401);
    expect(await stranger.as(first.text).call('GET', '/access')).toMatchObject({ identity: 'admin', anonymous: false });
    await stranger.as(first.text).call('DELETE', '/access/logout');
    expect(await stranger.as(first.text).status('GET', '/access')).toBe(401);
    expect(await stranger.as(second.text).status('GET', '/access')).toBe(200);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 13 * 3_600_000);
    onTestFinished(() => clock.mockRestore());
    expect(await stranger.as(second.text).status('GET', '/access')).toBe(401);
  });

  it('pauses after ten wrong passwords', async () => {
    const { stranger } = await secured();
    const tries = Array.from({ length: 12 }, () =>
      stranger.status('GET', '/access', undefined, basic('admin', 'wrong')),
    );
    expect((await Promise.all(tries)).sort((a, b) => a - b)).toEqual([...Array(10).fill(401), 429, 429]);
  });

  it('believes the proxied-entities header only from proxies', async () => {
    const { root } = await secured();
    const { api } = await newUser(root, 'user');
    const chain = (value: string) => ({ 'x-proxiedentitieschain': value });
    expect(await api.status('GET', '/access', undefined, chain('<admin>'))).toBe(403);
    expect(await root.status('GET', '/access', undefined, chain('<admin><user>'))).toBe(403);
    expect(await root.call('GET', '/access', undefined, chain('<user>'))).toMatchObject({ identity: 'user' });
    expect(await root.status('GET', '/policies', undefined, chain('<>'))).toBe(401);
    expect(parseProxiedEntities('<a\\<b\\>><<w6k=>><CN=x\\, y><>')).toEqual(['a<b>', 'é', 'CN=x\\, y', '']);
    expect(() => parseProxiedEntities('<a>b')).toThrow('must look like');
  });

  it('stays on when the settings are lost, and keeps its last user', async () => {
    const store = { folder: temporaryFolder() };
    const { root, stranger } = await secured({ store });
    const [user] = await root.call('GET', '/tenants/users');
    expect(await root.status('DELETE', `/tenants/users/${user.identifier}`)).toBe(409);
    await stranger.close();
    expect(await (await startApi({ store })).status('POST', '/buckets', { name: 'a' })).toBe(401);
  });
});
