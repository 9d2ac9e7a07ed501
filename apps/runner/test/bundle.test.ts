import { expect, it } from 'vitest';
import { startMavenRepository } from '../../../test/servers/maven-repository.ts';
import { workspace } from './kit.ts';

const RUN = ['run', 'hello/flow.json', '-e', 'engine.properties', '--input', '-'];
const INSTALLED = ['com.example.hello-1.0.0.tgz'];

async function published() {
  const repository = await startMavenRepository();
  const keys = [
    'extensions.directory=extensions',
    'extension.client.main.type=nexus',
    `extension.client.main.baseUrl=${repository.url}`,
  ];
  const here = workspace({ 'engine.properties': keys.map((key) => `nifi.stateless.${key}\n`).join('') });
  await here.headrace(['bundle', 'init', 'hello']);
  const file = (await here.headrace(['bundle', 'pack', 'hello'])).stdout.trim();
  const { stdout } = await here.headrace(['bundle', 'publish', file, repository.url], {
    env: { HEADRACE_REPOSITORY_TOKEN: 'a-token' },
  });
  expect(stdout).toBe(`${repository.url}/com/example/hello/1.0.0/hello-1.0.0.tgz\n`);
  expect(repository.requests.at(-1).headers.authorization).toBe('Bearer a-token');
  return { ...here, repository };
}

it('starts ten processes at once on an empty directory', async () => {
  const { headrace, read } = await published();
  const names = Array.from({ length: 10 }, (_, index) => `name ${index}`);
  const results = await Promise.all(names.map((input) => headrace(RUN, { input })));
  expect(results).toMatchObject(names.map((name) => ({ status: 0, stdout: `Hello, ${name}!` })));
  expect(Object.keys(read('extensions'))).toEqual(INSTALLED);
});

it('installs ahead of time, and exits with 2 when a bundle cannot be had', async () => {
  const { headrace, read, repository } = await published();
  const install = ['bundle', 'install', 'hello/flow.json', '-e', 'engine.properties'];
  repository.intercept = (_request, response) => response.writeHead(403).end();
  for (const args of [install, RUN])
    expect(await headrace(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('403') });
  repository.intercept = undefined;
  expect((await headrace(install)).status).toBe(0);
  expect(Object.keys(read('extensions'))).toEqual(INSTALLED);
  repository.files.clear();
  expect((await headrace(['components', 'greet', '--extensions', 'extensions'])).stdout).toContain('Greets whoever');
  expect((await headrace(RUN, { input: 'world' })).stdout).toBe('Hello, world!');
});
