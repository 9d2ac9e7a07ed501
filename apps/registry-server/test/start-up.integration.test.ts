import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { apiAt, temporaryFolder } from '../../../packages/registry/test/api.ts';
import { toolPath } from '../../../test/servers/tools.ts';
import { pathTo, run, spawnRegistry } from './processes.ts';

it('stops at a bad alias file with its line and cause, and at an unsafe address', async () => {
  const folder = temporaryFolder();
  const file = join(folder, 'aliases.xml');
  writeFileSync(file, '<aliases>\n<alias><internal>A</internal>\n<external>example.org</external></alias></aliases>');
  await expect(spawnRegistry(['--data', folder, '--aliases', file])).rejects.toThrow(
    /^Status 2: .*aliases\.xml:3:\d+: .*must be a URL/,
  );
  await expect(spawnRegistry(['--data', folder, '--host', '0.0.0.0'])).rejects.toThrow(
    /^Status 2: .*without authentication/,
  );
});

it("knows clients by their certificates, with the key stores of NiFi's properties file", async () => {
  const cwd = temporaryFolder();
  const openssl = (line: string) => run('openssl', line.split(' '), { cwd });
  const certify = (name: string, subject: string, more = '') =>
    openssl(
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.pem -subj ${subject}${more}`,
    );
  const signed = ' -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1';
  await certify('ca', '/CN=ca');
  for (const name of ['server', 'admin', 'nifi']) await certify(name, `/OU=Data/CN=${name}`, signed);
  await certify('unsigned', '/OU=Data/CN=admin');
  await openssl('pkcs12 -export -in server.pem -inkey server.key -out server.p12 -passout pass:changeit');
  await run(
    toolPath('java', 'bin', 'keytool'),
    '-importcert -noprompt -file ca.pem -keystore trust.jks -storetype JKS -storepass changeit'.split(' '),
    { cwd },
  );
  const properties = [
    'web.https.port=18443',
    'security.keystore=server.p12',
    'security.keystorePasswd=changeit',
    'security.truststore=trust.jks',
    'security.truststorePasswd=changeit',
    'security.needClientAuth=false',
  ];
  writeFileSync(join(cwd, 'registry.properties'), properties.map((line) => `nifi.registry.${line}\n`).join(''));

  const args = ['--data', cwd, '--config', join(cwd, 'registry.properties'), '--admin', 'CN=admin, OU=Data'];
  const { url } = await spawnRegistry(args);
  const read = (name: string) => readFileSync(join(cwd, name));
  const holderOf = (name: string, at = url) =>
    apiAt(at, { ca: read('ca.pem'), cert: read(`${name}.pem`), key: read(`${name}.key`) });
  const [admin, nifi] = [holderOf('admin'), holderOf('nifi')];
  await admin.newBucket('private');
  expect(await holderOf('unsigned').call('GET', '/access')).toMatchObject({ anonymous: true });
  expect(await nifi.call('GET', '/buckets')).toEqual([]);

  const forAdmin = ['GET', '/buckets', undefined, { 'x-proxiedentitieschain': '<CN=admin, OU=Data>' }] as const;
  expect(await nifi.status(...forAdmin)).toBe(403);
  const user = await admin.call('POST', '/tenants/users', { identity: 'CN=nifi, OU=Data' });
  await admin.call('PUT', `/policies/${(await admin.call('GET', '/policies/read/proxy')).identifier}`, {
    users: [user],
  });
  expect(await nifi.call(...forAdmin)).toMatchObject([{ name: 'private' }]);

  const strict = await spawnRegistry([...args, '--require-client-cert']);
  expect(await holderOf('admin', strict.url).status('GET', '/buckets')).toBe(200);
  await expect(holderOf('unsigned', strict.url).status('GET', '/access')).rejects.toThrow();
});

it("starts with its chart's arguments, and the chart refuses replicas without PostgreSQL", async () => {
  const helm = (...args: string[]) =>
    run(toolPath('helm', 'bin', 'helm'), [...args, pathTo('../../../deploy/registry/chart')]);
  await helm('lint', '--strict');
  await expect(helm('template', '--set', 'replicas=2')).rejects.toThrow('database.secretName');
  expect((await helm('template')).stdout).toContain('kind: PersistentVolumeClaim');

  const { stdout } = await helm(
    'template',
    '--set',
    'tls.secretName=,aliases.HOME=http://example.org/a&b,maxBodySize=1 KB',
  );
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'registry-aliases.xml'), /<aliases>.*<\/aliases>/s.exec(stdout)![0]);
  const args = [...stdout.matchAll(/^ +- "?(--[^"\n]*)/gm)].map(([, arg]) =>
    arg!.replace(/=\/(data|aliases)/, `=${folder}`),
  );
  expect(args).toContain('--allow-plain-http');
  const token = 'the-token-of-this-test';
  const api = await spawnRegistry([...args, '--host=127.0.0.1', '--port=0'], { HEADRACE_REGISTRY_ADMIN_TOKEN: token });
  expect(await api.status('GET', 'health')).toBe(200);
  expect(await api.as(token).status('POST', '/buckets', { name: 'a', description: 'x'.repeat(2000) })).toBe(413);
});
