import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { provide, writeTemporary } from '../../../test/parameter-providers.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { startVault, type Vault } from '../../../test/servers/vault.ts';

const TEMPLATE = readFileSync(new URL('../../../conf/bootstrap-hashicorp-vault.conf', import.meta.url), 'utf8');
const CONTEXTS = { 'Kafka Context': ['password', 'port', 'shared', 'other'], Mapped: ['key'], Absent: ['shared'] };
const EXPECTED = {
  'Kafka Context:password': 'pä$$ "word"',
  'Kafka Context:port': '90925',
  'Kafka Context:shared': 'from-default',
  'Kafka Context:other': 'from the flow',
  'Mapped:key': 'from-mapped',
  'Absent:shared': 'from-default',
};
const certificates = makeCertificates();
let vault: Vault;

beforeAll(async () => {
  vault = await startVault(certificates);
  const secrets = {
    'Kafka Context': { password: 'pä$$ "word"', port: 90925 },
    Default: { shared: 'from-default', password: 'not-this-one' },
    'team/mapped': { key: 'from-mapped' },
  };
  await vault.post('sys/mounts/kv1', { type: 'kv' });
  await vault.post('sys/mounts/kv2', { type: 'kv', options: { version: '2' } });
  for (const [name, data] of Object.entries(secrets)) {
    await vault.post(`kv1/${name}`, data);
    await vault.post(`kv2/data/${name}`, { data });
  }
  await vault.post('sys/policies/acl/reader', { policy: 'path "kv1/*" { capabilities = ["read"] }' });
});
afterAll(async () => {
  await vault.stop();
  certificates.remove();
});

function load(settings: Record<string, string> = {}, withoutSecrets = false) {
  const lines = Object.entries({ uri: vault.url, 'kv.path': 'kv1', token: vault.token, ...settings });
  const text = TEMPLATE + lines.map(([key, value]) => `vault.${key}=${value}\n`).join('');
  const provider = {
    type: 'org.apache.nifi.stateless.parameter.HashiCorpVaultParameterValueProvider',
    'properties.vault-configuration-file': writeTemporary('vault.conf', `\ufeff${text.replaceAll('\n', '\r\n')}`),
    'properties.default-secret-name': 'Default',
    'properties.Mapped': 'team/mapped',
  };
  return provide(provider, CONTEXTS, withoutSecrets);
}

const errorOf = async (settings: Record<string, string>) =>
  (await load(settings)).problems.map(({ message }) => message).join();

test.each(['1', '2'])('reads a key/value engine of version %s', async (version) => {
  expect(await load({ 'kv.path': `kv${version}`, 'kv.version': version })).toEqual({ values: EXPECTED, problems: [] });
});

test('logs in with an AppRole from a second file', async () => {
  await vault.post('sys/auth/approle', { type: 'approle' });
  await vault.post('auth/approle/role/flow', { token_policies: ['reader'], role_id: 'flow-role' });
  const { data } = await vault.post<{ data: { secret_id: string } }>('auth/approle/role/flow/secret-id');
  const second = (secret: string) => ({
    token: '',
    'authentication.properties.file': writeTemporary(
      'login.properties',
      `vault.authentication=APPROLE\nvault.app-role.role-id=flow-role\nvault.app-role.secret-id=${secret}`,
    ),
  });
  expect((await load(second(data.secret_id))).values).toEqual(EXPECTED);
  expect(await errorOf(second('mistaken-secret'))).toContain('answered 400 for auth/approle/login');
});

test('logs in with a certificate, over mutual TLS', async () => {
  await vault.post('sys/auth/cert', { type: 'cert' });
  await vault.post('auth/cert/certs/flow', { certificate: certificates.ca.cert, token_policies: ['reader'] });
  const trusting = {
    uri: vault.tlsUrl,
    token: '',
    authentication: 'CERT',
    'ssl.trust-store': certificates.ca.certFile,
  };
  const keyStore = {
    'ssl.key-store': certificates.keyStore(certificates.client, 'PKCS12'),
    'ssl.key-store-password': certificates.password,
  };
  expect((await load({ ...trusting, ...keyStore })).values).toEqual(EXPECTED);
  expect(await errorOf(trusting)).toContain('Cannot reach Vault');
});

test('a store that cannot answer is an error, never "undefined"', async () => {
  const { auth } = await vault.post<{ auth: { client_token: string } }>('auth/token/create', { policies: ['default'] });
  expect(await errorOf({ token: auth.client_token })).toMatch(/403.*permission denied/);
  expect(await errorOf({ 'kv.path': 'nowhere' })).toContain('no handler for route');
  expect(await errorOf({ 'kv.path': 'kv2' })).toContain('set vault.kv.version=2');
  expect(await errorOf({ 'kv.version': '2' })).toContain('set vault.kv.version=1');
  expect(await errorOf({ uri: `http://127.0.0.1:${await freePort()}` })).toMatch(/Cannot reach Vault.*ECONNREFUSED/);
});

test('validation reads the file, and needs neither the server nor a token', async () => {
  expect((await load({ uri: `http://127.0.0.1:${await freePort()}`, token: '' }, true)).problems).toEqual([]);
  expect((await load({ uri: '' }, true)).problems[0]!.message).toContain('must set vault.uri');
  expect((await load({ authentication: 'AZURE' }, true)).problems[0]!.code).toBe('unsupported-value');
});
