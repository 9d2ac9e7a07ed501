import { flowPath, getJson } from './api.js';
import { diagram } from './diagram.js';
import { askDelete, askNewVersion, download } from './dialogs.js';
import { button, h, notice, time } from './dom.js';
import { bucketLink, flowLink, go } from './navigation.js';

const historyEntry = (flow, { version, comments, author, timestamp }, shown, since) =>
  h(
    'a',
    {
      href: flowLink(flow, version, since && version - 1),
      className: version === since ? 'base' : '',
      ariaCurrent: version === shown ? 'page' : null,
    },
    h('span', { className: 'version' }, `v${version}`),
    h('div', {}, h('p', {}, comments || h('i', {}, 'No comment')), h('small', {}, `${author} · `, time(timestamp))),
  );

const fieldChange = ({ name, before, after }) =>
  h(
    'div',
    {},
    h('dt', {}, name),
    h('dd', {}, before !== undefined && h('del', {}, before), after !== undefined && h('ins', {}, after)),
  );

function changeEntry({ kind, subject, name, path, fields }) {
  const summary = h(
    'summary',
    {},
    h('span', { className: `kind ${kind}` }, kind),
    h('div', {}, h('strong', {}, name), h('small', {}, [subject, path.join(' / ')].filter(Boolean).join(' in '))),
  );
  return h('details', { open: kind === 'changed' }, summary, h('dl', {}, fields.map(fieldChange)));
}

async function changeList(flow, since, version) {
  const entries = await getJson(`${flowPath(flow)}/changes/${since}/${version}`).then(
    (changes) =>
      changes.length > 0
        ? changes.map(changeEntry)
        : notice('Same behaviour', 'Only layout, comments or tuning can differ.'),
    ({ message }) => notice('No comparison', message),
  );
  return h(
    'section',
    { className: 'changes', ariaLabel: 'Changes' },
    h('h2', { className: 'label' }, `Changes from v${since} to v${version}`),
    entries,
  );
}

function comparePicker(flow, versions, version, since) {
  const others = versions.filter((other) => other.version !== version);
  const options = others.map(
    (other) => new Option(`version ${other.version}`, other.version, false, other.version === since),
  );
  const onchange = ({ target }) => go(flowLink(flow, version, target.value));
  return (
    others.length > 0 &&
    h('label', { className: 'compare' }, 'Compare with', h('select', { onchange }, new Option('nothing', ''), options))
  );
}

/** A flow's history beside the diagram of one version, with what has changed since another. */
export async function flowView({ id, version: wanted, since }) {
  const [flow, versions] = await Promise.all([getJson(`/flows/${id}`), getJson(`/flows/${id}/versions`)]);
  const version = wanted ?? flow.versionCount;
  const { canWrite, canDelete } = flow.permissions;

  const heading = h(
    'div',
    { className: 'heading' },
    h(
      'div',
      {},
      h('h1', {}, h('a', { href: bucketLink(flow.bucketIdentifier) }, flow.bucketName), h('span', {}, '/'), flow.name),
      h('p', {}, flow.description),
    ),
    comparePicker(flow, versions, version, since),
    canDelete && button('Delete', () => askDelete(flow), 'danger'),
    version > 0 && button(`Export v${version}`, () => download(flow, version)),
    canWrite && button('Import version', () => askNewVersion(flow), 'primary'),
  );
  const history = h(
    'section',
    { className: 'history' },
    h('h2', { className: 'label' }, 'History'),
    h(
      'nav',
      { ariaLabel: 'History' },
      versions.map((entry) => historyEntry(flow, entry, version, since)),
    ),
    h(
      'dl',
      { className: 'identifiers' },
      h('dt', {}, 'Bucket ID'),
      h('dd', {}, flow.bucketIdentifier),
      h('dt', {}, 'Flow ID'),
      h('dd', {}, flow.identifier),
    ),
  );
  const changes = since && (await changeList(flow, since, version));
  const drawing =
    version > 0
      ? diagram(`${flowPath(flow)}/versions/${version}/diagram${since ? `?since=${since}` : ''}`)
      : notice('No versions yet', 'Import one, or commit from NiFi.');
  return {
    title: flow.name,
    element: h(
      'main',
      { className: 'flow' },
      heading,
      h('div', { className: 'card workbench' }, history, drawing, changes),
    ),
  };
}
