import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Encryptor, Kerberos } from '@headrace/sdk/security';
import { runChain } from '@headrace/testing';
import { defineProcessor, openFlow, validateFlow, type ComponentContext } from 'headrace';
import { afterAll, expect, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { mutualServer } from './tls-kit.ts';

const certificates = makeCertificates();
const { folder, ca, client, server } = certificates;
const FLOW = JSON.stringify({ snapshotMetadata: { version: 1 }, flowContents: { identifier: 'root', name: 'Served' } });
afterAll(() => certificates.remove());

function write(name: string, contents: string | Record<string, string>): string {
  const lines = (entries: object) => Object.entries(entries).map(([key, value]) => `nifi.stateless.${key}=${value}\n`);
  writeFileSync(join(folder, name), typeof contents === 'string' ? contents : lines(contents).join(''));
  return join(folder, name);
}

const stores = {
  'security.keystore': write('client.store', client.key + client.cert),
  'security.truststore': ca.certFile,
};

test("flow URLs and the registry are reached with the engine's stores", async () => {
  const url = await mutualServer(certificates.options(server), () => FLOW);
  const engineConfig = write('engine.properties', stores);
  const open = async (settings: Record<string, string>) =>
    (await openFlow(write('flow.properties', settings), { engineConfig })).root.name;

  expect((await openFlow(`${url}/flow.json`, { engineConfig })).root.name).toBe('Served');
  expect(await open({ 'flow.snapshot.url': url, 'flow.snapshot.url.use.ssl.context': 'true' })).toBe('Served');
  expect(await open({ 'registry.url': url, 'flow.bucketId': 'b', 'flow.id': 'f', 'flow.version': '1' })).toBe('Served');
  await expect(open({ 'flow.snapshot.url': url })).rejects.toThrow('certificate');
});

test('a store that cannot be read is a problem at its line', async () => {
  const engineConfig = write('broken.properties', { ...stores, 'security.truststore': join(folder, 'absent.jks') });
  const problems = await validateFlow(JSON.parse(FLOW) as object, { engineConfig });
  expect(problems).toMatchObject([
    { line: 2, severity: 'error', message: expect.stringContaining('there is no such file') },
  ]);
});

async function contextWith(settings: Record<string, string>): Promise<ComponentContext> {
  let seen: ComponentContext;
  const probe = defineProcessor({
    type: 'Probe',
    summary: '',
    properties: {},
    relationships: [],
    create: (_, context) => ((seen = context), () => {}),
  });
  await runChain({
    components: [probe],
    steps: [{ type: 'Probe' }],
    engineConfig: write('facilities.properties', settings),
  });
  return seen!;
}

test('components get the sensitive properties key and the krb5 file', async () => {
  const context = await contextWith({
    'sensitive.props.key': 'a passphrase for tests',
    'kerberos.krb5.file': '/opt/krb5.conf',
  });
  const encryptor = context.facility(Encryptor)!;
  const encrypted = encryptor.encrypt('pässword');
  expect(encryptor.decrypt(encrypted)).toBe('pässword');
  expect(encryptor.encrypt('pässword')).not.toBe(encrypted);
  expect(() => encryptor.decrypt(`${encrypted}00`)).toThrow('Cannot decrypt');
  expect(
    encryptor.decrypt('5d6c5397ff223c8dc40725ccbddb92d1dfd1b167bb9e15d0b4ff05a6ec11fdb3eb970cf55dc0cb13066b0faf01cee0'),
  ).toBe('written by NiFi');
  expect(context.facility(Kerberos)).toEqual({ krb5File: '/opt/krb5.conf' });
  expect((await contextWith({})).facility(Encryptor)).toBeUndefined();
});
