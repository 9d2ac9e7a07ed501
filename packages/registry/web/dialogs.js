import { asBytes, create, flowPath, getText, logIn, post, remove } from './api.js';
import { ask, field, h, plural } from './dom.js';
import { bucketLink, flowLink, go } from './navigation.js';

const input = (name, properties) => h('input', { name, ...properties });
const fileField = () =>
  field('Flow definition (JSON)', input('file', { type: 'file', accept: '.json', required: true }));

async function readDefinition(file) {
  const text = await file.text();
  let contents;
  try {
    contents = JSON.parse(text).flowContents;
  } catch ({ message }) {
    throw new Error(`${file.name} is not JSON: ${message}`);
  }
  if (!contents) throw new Error(`${file.name} has no flowContents. In NiFi, use "Download flow definition".`);
  return { text, name: contents.name || file.name };
}

const commit = (flow, text, comments) =>
  post(`${flowPath(flow)}/versions/import`, text, { comments: asBytes(comments) });

export const askLogIn = () =>
  ask({
    title: 'Log in',
    action: 'Log in',
    fields: [
      field('User name', input('name', { required: true, autocomplete: 'username' })),
      field('Password', input('password', { type: 'password', required: true, autocomplete: 'current-password' })),
    ],
    async submit({ name, password }) {
      await logIn(name, password);
      go();
    },
  });

export const askNewBucket = () =>
  ask({
    title: 'New bucket',
    action: 'Create',
    fields: [field('Name', input('name', { required: true })), field('Description', input('description'))],
    submit: async (bucket) => go(bucketLink((await create('/buckets', bucket)).identifier)),
  });

export function askNewFlow(buckets, selectedId) {
  const options = buckets.map(({ identifier, name }) => new Option(name, identifier, false, identifier === selectedId));
  ask({
    title: 'Import a flow',
    action: 'Import',
    fields: [
      fileField(),
      field('Bucket', h('select', { name: 'bucketId' }, options)),
      field('Name', input('name', { placeholder: 'As in the file' })),
      field('Description', input('description')),
      field('Comments', input('comments')),
    ],
    async submit({ file, bucketId, name, description, comments }) {
      const definition = await readDefinition(file);
      const flow = await create(`/buckets/${bucketId}/flows`, { name: name || definition.name, description });
      try {
        await commit(flow, definition.text, comments);
      } catch (error) {
        await Promise.allSettled([remove(flowPath(flow), flow)]);
        throw error;
      }
      go(flowLink(flow));
    },
  });
}

export const askNewVersion = (flow) =>
  ask({
    title: `Import version ${flow.versionCount + 1}`,
    action: 'Import',
    fields: [fileField(), field('Comments', input('comments'))],
    async submit({ file, comments }) {
      await commit(flow, (await readDefinition(file)).text, comments);
      go(flowLink(flow));
    },
  });

export const askDelete = (flow) =>
  ask({
    title: `Delete ${flow.name}?`,
    action: 'Delete flow',
    danger: true,
    fields: h('p', {}, `This removes ${plural(flow.versionCount, 'version')} for good.`),
    async submit() {
      await remove(flowPath(flow), flow);
      go(bucketLink(flow.bucketIdentifier));
    },
  });

/** A plain link could not carry the token. */
export async function download(flow, version) {
  const text = await getText(`${flowPath(flow)}/versions/${version}/export`);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  h('a', { href, download: `${flow.name.replace(/\s/g, '-')}-version-${version}.json` }).click();
  URL.revokeObjectURL(href);
}
