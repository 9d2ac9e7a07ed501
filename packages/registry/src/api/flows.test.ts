import { describe, expect, it } from 'vitest';
import { startApi } from '../../test/api.ts';
import { definition, ordersFlow, processor } from '../../test/flows.ts';

async function withFlow(...versions: object[]) {
  const api = await startApi();
  return { api, ...(await api.newFlow(await api.newBucket(), 'Orders', ...versions)) };
}

describe('buckets', () => {
  it('are listed by name with permissions, updated in part, and deleted with all they hold', async () => {
    const { api, bucketId, flowId } = await withFlow(definition('a'));
    await api.newBucket('alpha');
    const permissions = { canRead: true, canWrite: true, canDelete: true };
    expect(await api.call('GET', '/buckets')).toMatchObject([
      { name: 'alpha', permissions },
      { name: 'main', link: { href: `buckets/${bucketId}` } },
    ]);
    expect(await api.call('PUT', `/buckets/${bucketId}`, { description: 'new', name: null })).toMatchObject({
      name: 'main',
      description: 'new',
    });
    expect(await api.call('DELETE', `/buckets/${bucketId}`)).toMatchObject({ name: 'main' });
    expect(await api.status('GET', `/flows/${flowId}`)).toBe(404);
  });

  it('refuse a taken name, and take an identifier only when copied', async () => {
    const { api } = await withFlow();
    expect(await api.send('POST', '/buckets', { name: 'main' })).toMatchObject({
      status: 409,
      text: expect.stringContaining('already exists'),
    });
    expect(await api.status('POST', '/buckets', { name: 'b', identifier: 'b' })).toBe(400);
    const copy = '/buckets?preserveSourceProperties=true';
    expect(await api.status('POST', copy, { name: 'b' })).toBe(400);
    expect(await api.call('POST', copy, { name: 'b', identifier: 'b', createdTimestamp: 5 })).toMatchObject({
      identifier: 'b',
      createdTimestamp: 5,
    });
    expect(await api.status('POST', copy, { name: 'c', identifier: 'b' })).toBe(409);
  });

  it('check revisions when those are on', async () => {
    const api = await startApi({ revisions: true });
    expect(await api.status('POST', '/buckets', { name: 'a' })).toBe(400);
    const path = `/buckets/${await api.newBucket('a', { revision: { version: 0, clientId: 'me' } })}`;
    expect(await api.status('PUT', path, { name: 'b', revision: { version: 0, clientId: 'other' } })).toBe(400);
    expect(await api.call('PUT', path, { name: 'b', revision: { version: 0, clientId: 'me' } })).toMatchObject({
      revision: { version: 2 },
    });
    expect(await api.status('DELETE', `${path}?version=1`)).toBe(400);
    expect(await api.status('DELETE', `${path}?version=2`)).toBe(200);
  });
});

describe('flows', () => {
  it('keep a supplied identifier, and are unique by name within their bucket', async () => {
    const { api, bucketId, flowId, path } = await withFlow();
    const other = await api.newBucket('other');
    expect(await api.status('POST', `/buckets/${bucketId}/flows`, { name: 'Orders' })).toBe(409);
    expect(await api.status('POST', `/buckets/${other}/flows`, { name: 'x', identifier: flowId })).toBe(409);
    expect(await api.call('POST', `/buckets/${other}/flows`, { name: 'Orders', identifier: 'mine' })).toMatchObject({
      identifier: 'mine',
      type: 'Flow',
      versionCount: 0,
      bucketName: 'other',
    });
    expect(await api.status('GET', `/buckets/${other}/flows/${flowId}`)).toBe(409);
    expect(await api.status('PUT', path, { identifier: 'mine' })).toBe(400);
    await api.call('PUT', path, { name: 'Sales' });
    expect(await api.call('GET', '/items')).toMatchObject([{ name: 'Sales' }, { name: 'Orders' }]);
  });

  it('are served to NiFi Stateless without links, and without the API path', async () => {
    const { api, path } = await withFlow(definition('a'));
    for (const target of [path, `${path}/versions/1`].flatMap((each) => [each, each.slice(1)])) {
      const { status, text } = await api.send('GET', target);
      expect(status).toBe(200);
      expect(text).toContain('"versionCount":1');
      expect(text).not.toContain('"link"');
    }
  });
});

describe('versions', () => {
  it.each([
    [-1, 200],
    [2, 200],
    [1, 409],
    [3, 409],
    [0, 400],
    [-2, 400],
    [undefined, 400],
  ])('answer a commit of %s after 1 with %i', async (version, status) => {
    const { api, path } = await withFlow(definition('a'));
    expect(await api.status('POST', `${path}/versions`, { ...definition('b'), snapshotMetadata: { version } })).toBe(
      status,
    );
    expect((await api.call('GET', path)).versionCount).toBe(status === 200 ? 2 : 1);
  });

  it('are listed newest first, and the latest follows every change', async () => {
    const { api, path, flowId } = await withFlow();
    expect(await api.status('GET', `${path}/versions/latest`)).toBe(404);
    for (const name of ['a', 'b']) {
      await api.commit(path, definition(name), { author: 'someone else', comments: name });
      expect(await api.call('GET', `${path}/versions/latest`)).toMatchObject({
        flowContents: { name },
        bucket: { name: 'main' },
      });
    }
    expect(await api.call('GET', `/flows/${flowId}/versions`)).toMatchObject([
      { version: 2, author: 'anonymous', link: { params: { rel: 'content' } } },
      { version: 1, comments: 'a' },
    ]);
    expect(await api.call('GET', `/flows/${flowId}/versions/latest/metadata`)).toMatchObject({ version: 2 });
    await api.call('DELETE', path);
    expect(await api.status('GET', `${path}/versions/latest`)).toBe(404);
  });

  it('keep unknown fields, large numbers and the order of keys', async () => {
    const { api, path } = await withFlow();
    const members =
      '"flowContents":{"properties":{"2":"b","1":"\\u0000é"},"n":12345678901234567890},"future":[1.10,null]';
    await api.call(
      'POST',
      `${path}/versions`,
      `\uFEFF{${members},\r\n"snapshotMetadata":{"version":1,"branch":"main"}}`,
    );
    const { text, json } = await api.send('GET', `${path}/versions/1`);
    expect(text).toContain(members);
    expect(json.snapshotMetadata.branch).toBe('main');
  });

  it('are exported without their place, and imported as the next version', async () => {
    const { api, path } = await withFlow(ordersFlow(1));
    const { json, headers } = await api.send('GET', `${path}/versions/1/export`);
    expect(headers['content-disposition']).toBe('attachment; filename="Orders-version-1.json"');
    expect(json).toEqual({
      ...ordersFlow(1),
      snapshotMetadata: { version: 1, author: 'anonymous', timestamp: expect.any(Number) },
    });
    expect(await api.send('POST', `${path}/versions/import`, json, { comments: 'again' })).toMatchObject({
      status: 201,
      json: { snapshotMetadata: { version: 2, comments: 'again' } },
    });
  });

  it('are compared as NiFi Registry does, with secrets masked', async () => {
    const secret = { propertyDescriptors: { Key: { sensitive: true } } };
    const { api, path } = await withFlow(
      definition('a', {
        processors: [
          processor('p', 'P', { Size: '1', Key: 'first' }, { ...secret, autoTerminatedRelationships: ['x', 'y'] }),
          processor('old', 'P'),
        ],
      }),
      definition('a', {
        processors: [
          processor(
            'p',
            'P',
            { Size: '2', Key: 'second' },
            { ...secret, autoTerminatedRelationships: ['y', 'x'], concurrentlySchedulableTaskCount: 4 },
          ),
        ],
      }),
    );
    expect(await api.call('GET', `${path}/diff/2/1`)).toMatchObject({
      versionA: 1,
      componentDifferenceGroups: [
        {
          componentId: 'p',
          componentType: 'Processor',
          processGroupId: 'a',
          differences: [
            { differenceType: 'CONCURRENT_TASKS_CHANGED', valueA: '1', valueB: '4' },
            { differenceType: 'PROPERTY_CHANGED', valueA: '1', valueB: '2' },
            { differenceType: 'PROPERTY_CHANGED', valueA: '********', valueB: '********' },
          ],
        },
        { componentName: 'old', differences: [{ differenceType: 'COMPONENT_REMOVED' }] },
      ],
    });
    expect(await api.status('GET', `${path}/diff/1/3`)).toBe(409);
  });
});

describe('bad requests', () => {
  it.each([
    ['{"flowContents":', 400, 'not valid JSON'],
    ['{"snapshotMetadata":{"version":1}}', 400, 'flowContents'],
    ['{"flowContents":{},"snapshotMetadata":{"version":1,"flowIdentifier":"other"}}', 400, '"other" in the body'],
    [`{"snapshotMetadata":{"version":1},"flowContents":{"a":${'['.repeat(300)}${']'.repeat(300)}}}`, 400, '256 levels'],
    [Buffer.from([0x7b, 0xff, 0x7d]), 400, 'UTF-8'],
    [' '.repeat(5000), 413, 'limit of 4 KB'],
  ])('are told what is wrong (%#)', async (body, status, message) => {
    const api = await startApi({ maxBodySize: 4096 });
    const { path } = await api.newFlow(await api.newBucket(), 'f');
    for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
      expect(await api.send('POST', `${path}/versions`, body, headers)).toMatchObject({
        status,
        text: expect.stringContaining(message),
      });
    }
  });

  it('never get a 500 for an odd path', async () => {
    const { api, path } = await withFlow(definition('a'));
    for (const odd of [
      '/buckets/%00',
      '/buckets/%E0%A4%A',
      `/buckets/${'x'.repeat(2000)}`,
      `${path}/versions/1e3`,
      `${path}/versions/${'9'.repeat(30)}`,
      '/nothing',
    ]) {
      expect([400, 404], odd).toContain(await api.status('GET', odd));
    }
    expect(await api.status('PUT', '/buckets')).toBe(405);
  });
});

it('describes itself, and reports health, metrics and changes', async () => {
  const { api } = await withFlow(definition('a'));
  const { paths } = await api.call('GET', '/openapi.json');
  expect(paths['/nifi-registry-api/buckets'].post.requestBody.content['application/json'].schema.required).toEqual([
    'name',
  ]);
  expect(await api.call('GET', 'health')).toEqual({ status: 'UP' });
  const metrics = await api.call('GET', 'metrics');
  expect(metrics).toContain('_count{method="POST",route="/nifi-registry-api/buckets",status="200"} 1\n');
  expect(metrics).toContain('\nheadrace_registry_flow_versions 1\n');
  expect(await api.call('GET', '/audit?before=3')).toMatchObject([
    { sequence: 2, identity: 'anonymous', event: expect.stringContaining('Created flow "Orders"') },
    { sequence: 1 },
  ]);
});
