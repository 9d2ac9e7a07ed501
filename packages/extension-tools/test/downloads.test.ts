import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from 'headrace/extensions';
import { expect, it, onTestFinished } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { startMavenRepository } from '../../../test/servers/maven-repository.ts';
import { appending, site, step, TOOLS } from './kit.ts';

const steps = [step('com.acme:tools:1.0.0')];

/** A site whose one client has the bundle. */
async function published(client = {}) {
  const [here, repository] = [site(), await startMavenRepository()];
  await here.publish(repository.url, 'com.acme:tools:1.0.0');
  here.configure([{ baseUrl: repository.url, ...client }]);
  repository.requests.length = 0;
  return { ...here, repository };
}

it('downloads once', async () => {
  const { run, repository, list } = await published();
  expect([await run(steps), await run(steps)]).toEqual(['in 1.0.0', 'in 1.0.0']);
  expect(repository.requests.map(({ url }) => url)).toEqual([`/${TOOLS}`, `/${TOOLS}.sha256`]);
  expect(list('extensions')).toEqual(['com.acme.tools-1.0.0.tgz']);
});

it('asks the clients in the order of the file', async () => {
  const { publish, configure, run } = site();
  const repositories = await Promise.all([0, 1, 2, 3].map(() => startMavenRepository()));
  repositories[1].intercept = (_request, response) => response.writeHead(403).end();
  for (const index of [2, 3])
    await publish(repositories[index].url, 'com.acme:tools:1.0.0', { source: appending(`${index}`) });
  configure(repositories.map(({ url }) => url));
  expect(await run(steps)).toBe('in2');
  await expect(run([step('com.acme:tools:9')])).rejects.toThrow(/it is not there.*answered 403.*it is not there/);
});

it('downloads bundles side by side', async () => {
  const { publish, run, repository } = await published();
  await publish(repository.url, 'com.acme:more:2.0.0');
  const waiting = [];
  repository.intercept = ({ url }) =>
    url.endsWith('.tgz') && new Promise((resolve) => waiting.push(resolve) === 2 && waiting.forEach((go) => go(false)));
  expect(await run([...steps, step('com.acme:more:2.0.0')])).toBe('in 1.0.0 2.0.0');
});

it.each([
  ['^1.0.0', '1.10.0'],
  ['1.x', '1.10.0'],
  ['[1.0,1.10)', '1.9.0'],
  ['(,1.0],[3,)', '1.0.0'],
  ['[1.9]', '1.9.0'],
  ['LATEST', '2.0.0'],
  ['2.1.0-SNAPSHOT', '2.1.0-SNAPSHOT'],
])('takes %s as %s', async (range, version) => {
  const { publish, run, repository } = await published();
  for (const each of ['2.0.0', '1.10.0', '1.9.0', '2.1.0-SNAPSHOT'])
    await publish(repository.url, `com.acme:tools:${each}`);
  expect(await run([step(`com.acme:tools:${range}`)])).toBe(`in ${version}`);
});

it.each([
  [{ username: 'ci', password: 'the-p@ss' }, {}, `Basic ${btoa('ci:the-p@ss')}`],
  [{ token: 'file-token' }, {}, 'Bearer file-token'],
  [{}, { HEADRACE_EXTENSION_CLIENT_REPO_0_TOKEN: 'variable-token' }, 'Bearer variable-token'],
])('sends credentials to their own server only', async (client, environment, header) => {
  const { run, repository } = await published(client);
  const store = await startMavenRepository();
  store.put(TOOLS, repository.files.get(TOOLS));
  repository.intercept = ({ url }, response) =>
    response.writeHead(302, { location: url.startsWith('/moved') ? store.url + url.slice(6) : `/moved${url}` }).end();
  expect(await run(steps, { environment })).toBe('in 1.0.0');
  expect(new Set(repository.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([header]));
  expect(new Set(store.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
});

it('takes credentials from the URL, and keeps them out of errors', async () => {
  const { run, repository, configure } = await published();
  configure([repository.url.replace('//', '//ci:in%2Fthe-url@')]);
  repository.intercept = (_request, response) => response.writeHead(401).end();
  const { message } = await run(steps).catch((error) => error);
  expect(repository.requests[0].headers.authorization).toBe(`Basic ${btoa('ci:in/the-url')}`);
  expect(message).toContain(`Asked ${repository.url}/: it answered 401`);
  expect(message).not.toContain('the-url');
});

it('goes through the proxy of the environment', async () => {
  const { run, repository } = await published();
  const proxy = await startMavenRepository();
  proxy.put(TOOLS, repository.files.get(TOOLS));
  await expect(
    run([step('com.acme:tools:9')], { environment: { HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' } }),
  ).rejects.toThrow('not there');
  expect(proxy.requests).toEqual([]);
  expect(await run(steps, { environment: { HTTP_PROXY: proxy.url } })).toBe('in 1.0.0');
  expect(proxy.requests[0].url).toBe(`${repository.url}/${TOOLS}`);
});

it('waits as Retry-After says, within bounds', async () => {
  const { run, repository } = await published();
  repository.intercept = (_request, response) => response.writeHead(429, { 'retry-after': '3600' }).end();
  await expect(run(steps)).rejects.toThrow('asks to wait 60 min');
  let isReady;
  repository.intercept = (_request, response) => {
    if (isReady === undefined) void sleep(900).then(() => (isReady = true));
    else return !isReady && response.writeHead(403).end();
    isReady = false;
    return response.writeHead(503, { 'retry-after': '1' }).end();
  };
  expect(await run(steps)).toBe('in 1.0.0');
});

it('starts again after a broken download', async () => {
  const { run, repository } = await published();
  repository.intercept = (_request, response) => {
    repository.intercept = undefined;
    response.writeHead(200, { 'content-length': 5000 }).write('start', () => response.destroy());
    return true;
  };
  expect(await run(steps)).toBe('in 1.0.0');
});

it.each([
  ['never answers', () => true, 'Headers Timeout'],
  ['redirects for ever', ({ url }, response) => response.writeHead(302, { location: url }).end(), 'more than 10 times'],
  [
    'sends too much',
    (_request, response) => [response.writeHead(200, { 'content-length': 2 ** 29 }).write('x')],
    'larger than 256 MB',
  ],
  [
    'sends other bytes',
    ({ url }, response) => url.endsWith('.tgz') && response.end('other'),
    'does not match its sha256',
  ],
  [
    'has no checksum',
    ({ url }, response) => url.includes('.sha') && response.writeHead(404).end(),
    'no .sha256 or .sha1',
  ],
])('keeps nothing from a repository that %s', async (name, intercept, message) => {
  const { options, repository, list } = await published(name === 'never answers' ? { timeout: '50 ms' } : {});
  repository.intercept = intercept;
  await expect((await openStore(options)).obtain(steps[0].options.bundle)).rejects.toThrow(message);
  expect([list('extensions'), list('work')]).toEqual([[], []]);
});

it("uses the engine's stores only with useSslContext, and never leaves HTTPS", async () => {
  const { pack, configure, run } = site();
  const certificates = makeCertificates();
  onTestFinished(() => certificates.remove());
  const [secure, plain] = [
    await startMavenRepository(certificates.options(certificates.server)),
    await startMavenRepository(),
  ];
  secure.put(TOOLS, readFileSync(await pack('com.acme:tools:1.0.0')));
  const stores = { 'security.truststore': certificates.ca.certFile };
  configure([secure.url], stores);
  await expect(run(steps)).rejects.toThrow(/certificate/);
  configure([{ baseUrl: secure.url, useSslContext: true }], stores);
  expect(await run(steps)).toBe('in 1.0.0');
  secure.intercept = ({ url }, response) => response.writeHead(302, { location: plain.url + url }).end();
  await expect(run([step('com.acme:tools:2.0.0')])).rejects.toThrow('which is not encrypted');
  expect(plain.requests).toEqual([]);
});

it.each(['com..acme:tools:1', 'com.acme:..:1', 'com.acme:tools:..', 'com.acme:tools:1/../2', 'com/acme:tools:1'])(
  'makes no request for %s',
  async (coordinates) => {
    const { run, repository } = await published();
    await expect(run([step(coordinates)])).rejects.toThrow('are not valid coordinates');
    expect(repository.requests).toEqual([]);
  },
);

it('lets a component fetch a jar', async () => {
  const { pack, run, repository, write, configure } = await published();
  const text = (version) =>
    `readFileSync(await context.facility(Extensions).fetchJar('org.example:driver:${version}'))`;
  const source = `import { readFileSync } from 'node:fs'; import { Extensions } from '@headrace/sdk';
    ${appending(`${text(1)} + ${text(2)}`)}`;
  await pack('com.acme:tools:1.0.0', { into: 'lib', source });
  write('lib/driver-1.jar', ' local');
  await expect(run(steps)).rejects.toThrow('Cannot download org.example:driver:2');
  repository.put('org/example/driver/2/driver-2.jar', ' remote');
  expect(await run(steps)).toBe('in local remote');
  configure();
  expect(await run(steps)).toBe('in local remote');
});
