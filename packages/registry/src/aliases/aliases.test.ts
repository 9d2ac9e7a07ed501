import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { startApi } from '../../test/api.ts';
import { definition, group } from '../../test/flows.ts';
import { omitMembers } from '../json-members.ts';
import { parseAliases } from './alias-file.ts';
import { Aliases } from './aliases.ts';

const aliases = new Aliases([
  { internal: 'REGISTRY_1', external: 'http://example.org:1808' },
  { internal: 'REGISTRY_10', external: 'http://example.org:18080' },
  { internal: 'TEAM', external: 'http://example.org:18080/team' },
  { internal: 'RETIRED', external: 'http://example.org:18080' },
]);
const at = (registryUrl: string) => JSON.stringify({ versionedFlowCoordinates: { registryUrl } });

describe('rewriting', () => {
  it.each([
    ['http://example.org:1808', 'REGISTRY_1'],
    ['http://example.org:18080', 'REGISTRY_10'],
    ['http://example.org:18080/', 'REGISTRY_10/'],
    ['http://example.org:18080/team/x', 'TEAM/x'],
    ['http://example.org:18080/teams', 'REGISTRY_10/teams'],
    ['http://example.org:18081', 'http://example.org:18081'],
  ])('stores %s as %s, and gives it back', (url, stored) => {
    expect(aliases.toStored(at(url)).toString()).toBe(at(stored));
    expect(aliases.toExternal(Buffer.from(at(stored))).toString()).toBe(at(url));
  });

  it('reads a retired alias', () => {
    expect(aliases.toExternal(Buffer.from(at('RETIRED'))).toString()).toBe(at('http://example.org:18080'));
  });

  it('touches nothing but coordinates, whatever the JSON', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.nat(2), (other, indent) => {
        const text = (registryUrl: string) =>
          JSON.stringify(
            {
              other,
              registryUrl: 'http://example.org:1808',
              a: [{ versionedFlowCoordinates: { other, registryUrl } }, { versionedFlowCoordinates: other }],
            },
            null,
            indent,
          );
        expect(aliases.toStored(text('http://example.org:1808')).toString()).toBe(text('REGISTRY_1'));
        expect(aliases.toExternal(Buffer.from(text('REGISTRY_1'))).toString()).toBe(text('http://example.org:1808'));
        expect(JSON.parse(omitMembers(text(''), ['a', 'registryUrl']))).toEqual(JSON.parse(JSON.stringify({ other })));
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it('applies to every call that returns content, and adds a missing storage location', async () => {
    const api = await startApi({ aliases: [{ internal: 'HOME', external: 'http://example.org' }] });
    const nested = (version: number) =>
      definition('a', {
        processGroups: [
          group('b', {
            processGroups: [
              group('c', { versionedFlowCoordinates: { registryUrl: 'HOME', bucketId: 'b', flowId: 'f', version } }),
            ],
          }),
        ],
      });
    const { path, flowId } = await api.newFlow(await api.newBucket(), 'a', nested(1));
    const replies = [await api.send('POST', `${path}/versions/import`, nested(2))];
    for (const rest of ['versions/2', 'versions/latest', 'versions/2/export', 'diff/1/2'])
      replies.push(await api.send('GET', `${path}/${rest}`));
    replies.push(await api.send('GET', `/flows/${flowId}/versions/2`));
    for (const { text } of replies) {
      expect(text).toContain('http://example.org/nifi-registry-api/buckets/b/flows/f/versions/2');
      expect(text).not.toContain('HOME');
    }
  });
});

describe('the alias file', () => {
  const alias = (internal: string, external: string) =>
    `<alias><internal>${internal}</internal><external>${external}</external></alias>`;

  it('is read as people save it', () => {
    const xml = `\uFEFF\r\n<?xml version="1.0"?>\r\n<!-- note -->\r\n<aliases>${alias('\r\n  A ', ' http://example.org/\r\n')}</aliases>\r\n`;
    expect(parseAliases(xml, 'a.xml')).toEqual([{ internal: 'A', external: 'http://example.org' }]);
    expect(parseAliases('<aliases/>', 'a.xml')).toEqual([]);
  });

  it.each([
    [alias('B', 'example.org'), 'must be a URL'],
    [alias('A', 'http://example.org:2'), '"A" is used twice'],
    [alias(' ', 'http://example.org'), '<internal> is empty'],
    ['<alias><internal>B</internal></alias>', 'lacks <external>'],
    ['<alias><interal>B</interal></alias>', 'Found <interal> where <internal> or <external> belongs'],
    ['<alias><internal>B</external></alias>', 'not well formed'],
  ])('is refused with line and cause for %s', (bad, cause) => {
    const xml = `<aliases>\n${alias('A', 'http://example.org')}\n${bad}\n</aliases>`;
    expect(() => parseAliases(xml, 'a.xml')).toThrow(new RegExp(`^a\\.xml:3:\\d+: .*${cause}`));
  });
});
