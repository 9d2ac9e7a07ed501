import { copyRegistry, fetchFlow, parseFlowUrl, RegistryClient } from '@headrace/registry-client';
import { Secret } from '@headrace/sdk';
import { describe, expect, it } from 'vitest';
import { type Api, startApi } from './api.ts';
import { definition, group } from './flows.ts';

const holding = (coordinates: object) =>
  definition('outer', { processGroups: [group('Stub', { versionedFlowCoordinates: { version: 1, ...coordinates } })] });

describe('fetchFlow', () => {
  it('takes any usual form of URL, and the latest version unless told', async () => {
    const api = await startApi();
    const flow = await api.newFlow(await api.newBucket(), 'f', definition('first'), definition('second'));
    for (const rest of ['', '/', '/nifi-registry/#/explorer', '/nifi-registry-api/']) {
      expect((await fetchFlow({ ...flow, url: api.url + rest })).flowContents.name).toBe('second');
    }
    expect(
      (await fetchFlow(parseFlowUrl(`${api.url}/nifi-registry-api${flow.path}/versions/1`)!)).flowContents.name,
    ).toBe('first');
    await expect(fetchFlow({ ...flow, url: api.url, version: 3 })).rejects.toThrow('no version 3; its latest is 2');
  });

  it("fills versioned groups from other registries, which never see the first one's token", async () => {
    const secured = (token: string) =>
      startApi({ admin: { identity: 'admin', token: new Secret(token) } }).then((api) => api.as(token));
    // The second would answer 401 to a token that it does not know.
    const [home, other] = [await secured('token-of-the-first'), await secured('token-of-the-second')];
    const inner = { ...definition('inner', { comments: 'filled' }), parameterContexts: { Inner: { name: 'Inner' } } };
    const nested = await other.newFlow(await other.newBucket('open', { allowPublicRead: true }), 'inner', inner);
    const flow = await home.newFlow(await home.newBucket(), 'outer', holding({ ...nested, registryUrl: other.url }));
    expect(await fetchFlow({ ...flow, url: home.url }, { token: 'token-of-the-first' })).toMatchObject({
      flowContents: { processGroups: [{ identifier: 'Stub', name: 'Stub', comments: 'filled' }] },
      parameterContexts: { Inner: {} },
    });
  });

  it('names the group that contains itself, or whose alias is unknown', async () => {
    const api = await startApi();
    const flow = await api.newFlow(await api.newBucket(), 'f');
    await api.commit(flow.path, holding({ ...flow, registryUrl: api.url }));
    await expect(fetchFlow({ ...flow, url: api.url })).rejects.toThrow(/"Stub".*contains itself/);
    await api.commit(flow.path, holding({ ...flow, registryUrl: 'GONE' }));
    await expect(fetchFlow({ ...flow, url: api.url })).rejects.toThrow(/"Stub".*"GONE".*alias/);
  });
});

describe('copyRegistry', () => {
  async function copy(source: Api, target: Api) {
    const results = [];
    for await (const result of copyRegistry(new RegistryClient(source.url), new RegistryClient(target.url))) {
      results.push('error' in result ? result.error.message : result.copied);
    }
    return results;
  }

  it('keeps identifiers, authors and times, catches up, and stops at a fork', async () => {
    const [source, target] = [await startApi(), await startApi()];
    const { path } = await source.newFlow(await source.newBucket(), 'f');
    const snapshotMetadata = { version: 1, author: 'first-author', timestamp: 1_600_000_000_000, comments: 'old' };
    await source.call('POST', `${path}/versions?preserveSourceProperties=true`, {
      ...definition('a'),
      snapshotMetadata,
    });
    expect(await copy(source, target)).toEqual([1]);
    expect(await target.call('GET', `${path}/versions/1`)).toEqual(await source.call('GET', `${path}/versions/1`));
    expect(await target.call('GET', `${path}/versions`)).toMatchObject([snapshotMetadata]);
    await source.commit(path, definition('b'));
    expect([await copy(source, target), await copy(source, target)]).toEqual([[1], [0]]);
    await target.call('POST', `${path}/versions?preserveSourceProperties=true`, {
      ...definition('d'),
      snapshotMetadata: { ...snapshotMetadata, version: 3 },
    });
    await source.commit(path, definition('c'));
    expect(await copy(source, target)).toEqual([expect.stringContaining('Version 3 differs')]);
  });
});
