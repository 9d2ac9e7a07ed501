import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runChain } from '@headrace/testing';
import { openStore } from 'headrace/extensions';
import { onTestFinished } from 'vitest';
import { packBundle, publishBundle } from '../src/index.ts';

export const TOOLS = 'com/acme/tools/1.0.0/tools-1.0.0.tgz';

/** A bundle whose one processor adds `text`, an expression, to the content. */
export const appending = (text: string, type = 'com.acme.Append') => `
  import { defineProcessor } from '@headrace/sdk';
  export const components = [defineProcessor({
    type: '${type}', summary: '', properties: {}, relationships: ['success'],
    create: (_values, context) => async (flowFile, to) => to.success(flowFile.withContent(flowFile.content.text() + ${text})),
  })];`;

export function step(coordinates?: string, type = 'com.acme.Append') {
  const [group, artifact, version] = coordinates?.split(':') ?? [];
  return { type, options: coordinates ? { bundle: { group, artifact, version } } : {} };
}

/** A folder with an engine file, in which bundles are made and flows run. */
export function site() {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-bundles-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (...parts: string[]) => join(folder, ...parts);
  const options = { engineConfig: path('engine.properties'), environment: {}, log: { level: 'off' as const } };

  function write(name: string, content: string | Buffer) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  /** Each client is a URL, or the fields of one. */
  function configure(clients = [], more = {}) {
    const fields = clients.flatMap((client, index) =>
      Object.entries({ type: 'nexus', ...(typeof client === 'string' ? { baseUrl: client } : client) }).map(
        ([key, value]) => [`extension.client.repo-${index}.${key}`, value],
      ),
    );
    const directories = {
      'nar.directory': path('lib'),
      'extensions.directory': path('extensions'),
      'working.directory': path('work'),
    };
    const entries = [...Object.entries({ ...directories, ...more }), ...fields];
    write('engine.properties', entries.map(([key, value]) => `nifi.stateless.${key}=${value}\n`).join(''));
  }
  configure();

  async function pack(coordinates: string, { into = 'packed', source = '', headrace = {}, json = {} } = {}) {
    const [group, name, version] = coordinates.split(':');
    write(`${name}/package.json`, JSON.stringify({ name, version, ...json, headrace: { group, ...headrace } }));
    write(`${name}/src/index.ts`, source || appending(`' ${version}'`));
    const store = await openStore({ workDirectory: path('packing'), extensionDirectories: [path('packed')] });
    return (await packBundle(path(name), path(into), store)).file;
  }

  const publish = async (baseUrl: string, ...args: Parameters<typeof pack>) =>
    publishBundle(await pack(...args), { baseUrl, timeout: 10_000, environment: {} });

  const chain = (steps, more = {}) => ({
    steps: steps.map((each, index) => (index + 1 < steps.length ? { ...each, next: 'success' } : each)),
    inputs: ['in'],
    workDirectory: path('work'),
    ...options,
    log: {},
    ...more,
  });

  /** What comes out when `in` goes through the steps. */
  const run = async (steps, more = {}) =>
    (await runChain(chain(steps, more))).ports[`${steps.length}.success`][0].content;
  const list = (name: string) => (existsSync(path(name)) ? readdirSync(path(name)).sort() : []);
  return { path, options, write, configure, pack, publish, chain, run, list };
}
