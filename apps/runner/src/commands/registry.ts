import { writeFileSync } from 'node:fs';
import { readEngineProperties, readText } from '@headrace/config';
import { UsageError } from '@headrace/engine';
import { readFlow } from '@headrace/flow';
import {
  addressOf,
  copyRegistry,
  fetchFlow,
  RegistryClient,
  RegistryError,
  type Bucket,
  type ConnectionOptions,
  type Snapshot,
  type VersionedFlow,
} from '@headrace/registry-client';
import { ConfigurationError, describeError, didYouMean, isError, Secret, type TlsContext } from '@headrace/sdk';
import { KeyStoreError, readStores } from '@headrace/sdk/key-stores';
import { defineCommand, expectArguments, type FlagValues } from '../command.ts';
import { plural, print, printJson, table, tell } from '../terminal.ts';

const flags = {
  name: { value: 'NAME', help: "push: the flow's name in the registry, if not the one in the file." },
  message: { value: 'TEXT', short: 'm', help: 'push: the comments of the new version.' },
  version: { value: 'N', help: 'pull: this version, and not the latest.' },
  output: { value: 'FILE', short: 'o', help: 'pull: writes there, and not to stdout.' },
  shallow: { help: 'pull: leaves nested versioned groups empty, as they are stored.' },
  json: { help: 'list: prints JSON.' },
  'engine-config': { value: 'FILE', help: 'Uses the key and trust stores of this engine file.' },
  'tls-ca': { value: 'FILE', help: 'Trusts this CA (PEM).' },
  'tls-cert': { value: 'FILE', help: 'Shows this client certificate (PEM). A token goes in HEADRACE_REGISTRY_TOKEN.' },
  'tls-key': { value: 'FILE', help: "The certificate's key (PEM)." },
} as const;
type Values = FlagValues<typeof flags>;

function engineStores(file: string): TlsContext['options'] {
  const { config, problems } = readEngineProperties(file);
  if (problems.some(isError)) throw new ConfigurationError(problems);
  try {
    return readStores(config);
  } catch (error) {
    throw error instanceof KeyStoreError
      ? ConfigurationError.of('invalid-configuration', error.message, { file })
      : error;
  }
}

function connection(values: Values, variable = 'HEADRACE_REGISTRY_TOKEN'): ConnectionOptions {
  const tls = values['engine-config'] ? engineStores(values['engine-config']) : {};
  for (const part of ['ca', 'cert', 'key'] as const) {
    const file = values[`tls-${part}`];
    if (file) tls[part] = readText(file);
  }
  const token = process.env[variable];
  return { tls, token: token && new Secret(token) };
}

const find = <T extends Bucket>(entities: T[], wanted: string): T | undefined =>
  entities.find(({ identifier }) => identifier === wanted) ?? entities.find(({ name }) => name === wanted);

function choose<T extends Bucket>(noun: string, entities: T[], wanted: string): T {
  const entity = find(entities, wanted);
  if (entity) return entity;
  const hint = didYouMean(
    wanted,
    entities.map(({ name }) => name),
  );
  throw new RegistryError(
    `There is no ${noun} "${wanted}" that you may read.${hint || ' Is HEADRACE_REGISTRY_TOKEN needed?'}`,
  );
}

const flowsIn = async (client: RegistryClient, bucket: string): Promise<VersionedFlow[]> =>
  client.flows(choose('bucket', await client.buckets(), bucket).identifier);

const dateOf = (timestamp: number): string => new Date(timestamp).toISOString().replace(/\.\d+/, '');
/** Other people wrote this text, and a terminal would obey its control characters. */
const oneLine = (text = ''): string => text.replace(/\p{Cc}+/gu, ' ');

async function list(values: Values, positionals: string[]): Promise<void> {
  const [url] = expectArguments(positionals.length > 3 ? positionals : positionals.slice(0, 1), 'URL');
  const [, bucket, flow] = positionals;
  const client = new RegistryClient(url, connection(values));
  const show = <T>(entities: T[], heading: string[], row: (entity: T) => (string | undefined)[]): Promise<void> =>
    values.json ? printJson(entities) : print(table([heading, ...entities.map((entity) => row(entity).map(oneLine))]));

  if (bucket === undefined) {
    return show(await client.buckets(), ['BUCKET', 'ID', 'DESCRIPTION'], (each) => [
      each.name,
      each.identifier,
      each.description,
    ]);
  }
  const flows = await flowsIn(client, bucket);
  if (flow === undefined) {
    return show(flows, ['FLOW', 'ID', 'LATEST', 'CHANGED'], (each) => [
      each.name,
      each.identifier,
      `${each.versionCount}`,
      dateOf(each.modifiedTimestamp),
    ]);
  }
  const versions = await client.versions(addressOf(choose('flow', flows, flow)));
  return show(versions, ['VERSION', 'TIME', 'AUTHOR', 'COMMENTS'], (each) => [
    `${each.version}`,
    dateOf(each.timestamp),
    each.author,
    each.comments,
  ]);
}

async function readDefinition(file: string): Promise<{ name: string; definition: object }> {
  const text = readText(file);
  const isJson = text.trimStart().startsWith('{');
  // Reading it as a flow gives a fault its line and column.
  const flow = isJson ? await readFlow(Buffer.from(text), file) : undefined;
  const definition = flow && (JSON.parse(text) as Partial<Snapshot>);
  if (flow && definition?.flowContents) return { name: flow.name, definition };
  const advice = 'A registry holds flow definitions in JSON. Make one with `headrace convert FLOW --to json`.';
  throw ConfigurationError.of('unreadable-flow', advice, { file });
}

async function push(values: Values, positionals: string[]): Promise<void> {
  const [url, bucketName, file] = expectArguments(positionals, 'URL', 'BUCKET', 'FILE');
  const { definition, name: ownName } = await readDefinition(file);
  const name = values.name ?? ownName;
  const client = new RegistryClient(url, connection(values));
  const existing = find(await client.buckets(), bucketName);
  const bucket = existing ?? (await client.createBucket({ name: bucketName }));
  if (!existing) tell(`Created the bucket "${bucketName}".`);
  const flow =
    find(await client.flows(bucket.identifier), name) ?? (await client.createFlow(bucket.identifier, { name }));
  const { version } = await client.commit(addressOf(flow), definition, values.message);
  tell(oneLine(`Committed version ${version} of "${flow.name}" to "${bucket.name}".`));
  await print(`${client.url}/buckets/${bucket.identifier}/flows/${flow.identifier}/versions/${version}\n`);
}

async function pull(values: Values, positionals: string[]): Promise<void> {
  const [url, bucket, name] = expectArguments(positionals, 'URL', 'BUCKET', 'FLOW');
  const { version, shallow, output } = values;
  const options = connection(values);
  const client = new RegistryClient(url, options);
  const flow = addressOf(choose('flow', await flowsIn(client, bucket), name));
  const snapshot = await (shallow ? client.snapshot(flow, version) : fetchFlow({ url, ...flow, version }, options));
  const definition = { ...snapshot, flow: undefined, bucket: undefined };
  if (output === undefined) return printJson(definition);
  writeFileSync(output, `${JSON.stringify(definition, null, 2)}\n`);
  tell(`Wrote version ${snapshot.snapshotMetadata.version} to ${output}.`);
}

async function importAll(values: Values, positionals: string[]): Promise<number> {
  const [from, to] = expectArguments(positionals, 'SOURCE_URL', 'URL');
  const source = new RegistryClient(from, connection(values, 'HEADRACE_SOURCE_REGISTRY_TOKEN'));
  let [flows, versions, failures] = [0, 0, 0];
  for await (const result of copyRegistry(source, new RegistryClient(to, connection(values)))) {
    const place = oneLine([result.bucket.name, result.flow?.name].filter(Boolean).join(' / '));
    if ('error' in result) {
      failures++;
      tell(`${place}: not copied. ${result.error.message}`);
    } else {
      flows++;
      versions += result.copied;
      tell(`${place}: ${result.copied > 0 ? plural(result.copied, 'version') : 'up to date'}`);
    }
  }
  tell(
    `Copied ${plural(versions, 'version')} of ${plural(flows, 'flow')}${failures > 0 ? `, with ${plural(failures, 'failure')}` : ''}.`,
  );
  if (flows + failures === 0)
    tell('The source shows no flows. If it is secured, set HEADRACE_SOURCE_REGISTRY_TOKEN or --tls-cert.');
  return failures > 0 ? 1 : 0;
}

const actions = new Map(Object.entries({ list, push, pull, import: importAll }));

export default defineCommand({
  summary: 'Lists, pushes and pulls the flows of a registry, or copies a whole registry.',
  usage: 'list URL [BUCKET [FLOW]] | push URL BUCKET FILE | pull URL BUCKET FLOW | import SOURCE_URL URL',
  flags,
  async run(values, [name = '', ...positionals]) {
    const action = actions.get(name);
    if (!action) throw new UsageError('Say `registry list`, `push`, `pull` or `import`.');
    try {
      return await action(values, positionals);
    } catch (error) {
      if (!(error instanceof RegistryError)) throw error;
      throw ConfigurationError.of('unreadable-flow', describeError(error));
    }
  },
});
