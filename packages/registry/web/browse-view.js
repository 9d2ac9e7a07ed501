import { getJson } from './api.js';
import { askNewBucket, askNewFlow } from './dialogs.js';
import { button, h, notice, plural, time } from './dom.js';
import { bucketLink, flowLink } from './navigation.js';

const PAGE_SIZE = 200;

const flowRow = (flow) =>
  h(
    'a',
    { className: 'flow-row', href: flowLink(flow) },
    h('div', {}, h('strong', {}, flow.name), h('p', {}, flow.description)),
    h('span', { className: 'chip' }, flow.bucketName),
    h('span', { className: 'version' }, flow.versionCount > 0 ? `v${flow.versionCount}` : 'empty'),
    time(flow.modifiedTimestamp),
  );

function flowList(flows, shown = PAGE_SIZE) {
  const more =
    flows.length > shown &&
    button(`Show more of ${plural(flows.length, 'flow')}`, () => list.replaceWith(flowList(flows, shown * 2)), 'more');
  const list = h('div', { className: 'card' }, flows.slice(0, shown).map(flowRow), more);
  return list;
}

const matches = (words, ...texts) => words.every((word) => texts.join(' ').toLowerCase().includes(word));

/** The buckets, and the flows of one or all of them. `filter` narrows both as the user types. */
export async function browseView(user, bucketId) {
  const [buckets, items] = await Promise.all([getJson('/buckets'), getJson('/items')]);
  const bucket = buckets.find(({ identifier }) => identifier === bucketId);
  if (bucketId && !bucket) throw new Error('There is no such bucket, or you may not read it.');
  const writable = buckets.filter(({ permissions }) => permissions.canWrite);
  items.sort((a, b) => b.modifiedTimestamp - a.modifiedTimestamp);

  const links = h('nav', { ariaLabel: 'Buckets' });
  const results = h('div');
  const link = (label, href, count, isCurrent) =>
    h('a', { href, ariaCurrent: isCurrent ? 'page' : null }, h('span', {}, label), h('small', {}, count));

  function filter(query) {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const found = items.filter((flow) => matches(words, flow.name, flow.description, flow.bucketName, flow.identifier));
    const byBucket = Map.groupBy(found, (flow) => flow.bucketIdentifier);
    links.replaceChildren(
      link('All flows', '#/', found.length, !bucket),
      ...buckets
        .filter(({ identifier, name }) => byBucket.has(identifier) || matches(words, name))
        .map(({ identifier, name }) =>
          link(name, bucketLink(identifier), byBucket.get(identifier)?.length ?? 0, identifier === bucketId),
        ),
    );
    const flows = bucket ? (byBucket.get(bucketId) ?? []) : found;
    results.replaceChildren(flows.length > 0 ? flowList(flows) : emptyNotice(words.length > 0));
  }

  function emptyNotice(isSearching) {
    if (isSearching)
      return notice('No flow matches', 'The search covers names, descriptions, buckets and identifiers.');
    if (user.anonymous && user.loginSupported) return notice('Nothing here is public', 'Log in to see your buckets.');
    const first = buckets.length > 0 ? 'Import' : 'Create a bucket. Then import';
    return notice(
      'No flows yet',
      `${first} a flow definition, commit from NiFi, or run `,
      h('code', {}, 'headrace registry push'),
      '.',
    );
  }

  const canCreate = user.resourcePermissions.buckets.canWrite;
  const heading = h(
    'div',
    { className: 'heading' },
    h(
      'div',
      {},
      h('h1', {}, bucket?.name ?? 'All flows'),
      h(
        'p',
        {},
        bucket ? bucket.description : `${plural(items.length, 'flow')} in ${plural(buckets.length, 'bucket')}`,
      ),
    ),
    writable.length > 0 && button('Import flow', () => askNewFlow(writable, bucketId), 'primary'),
  );
  const side = h(
    'aside',
    {},
    h('h2', { className: 'label' }, 'Buckets'),
    links,
    canCreate && button('New bucket', askNewBucket),
  );
  return {
    title: bucket?.name,
    filter,
    element: h('div', { className: 'browse' }, side, h('main', {}, heading, results)),
  };
}
