import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../test/api.ts';
import { readRegistryProperties } from './properties-file.ts';
import { mapIdentity } from './security/identities.ts';

function read(...lines: string[]) {
  const conf = join(temporaryFolder(), 'conf');
  mkdirSync(conf);
  writeFileSync(
    join(conf, 'registry-aliases.xml'),
    '<aliases><alias><internal>A</internal><external>http://example.org</external></alias></aliases>',
  );
  writeFileSync(join(conf, 'nifi-registry.properties'), lines.map((line) => `nifi.registry.${line}\r\n`).join(''));
  return readRegistryProperties(join(conf, 'nifi-registry.properties'));
}

it('reads the keys that apply, and names those that do not', () => {
  const { settings, warnings } = read(
    'web.http.host=',
    'web.http.port=18081',
    'web.jetty.threads=200',
    'registry.alias.configuration.file=./conf/registry-aliases.xml',
    'db.url=jdbc:postgresql://example.org/flows?sslmode=verify-full',
    'db.username=nifi',
    'db.password=p@ss%word/',
    'revisions.enabled=true',
    'security.identity.mapping.pattern.dn=^CN=(.*?), OU=(.*?)$',
    'security.identity.mapping.value.dn=$1@$2',
    'security.identity.mapping.transform.dn=LOWER',
  );
  expect(settings).toMatchObject({
    host: undefined,
    port: 18_081,
    aliases: [{ internal: 'A' }],
    store: { url: 'postgresql://nifi:p%40ss%25word%2F@example.org/flows?sslmode=verify-full' },
    revisions: true,
  });
  expect(mapIdentity('CN=Node, OU=Data', settings.identityMappings!)).toBe('node@data');
  expect(warnings).toMatchObject([{ message: 'These keys have no effect here: web.jetty.threads.' }]);
});

it('reports every error with its line', () => {
  expect(() =>
    read('web.http.port=eighty', 'db.url=jdbc:mysql://example.org/flows', 'security.identity.provider=ldap'),
  ).toThrow(/:1: .*expected a port.*\n.*:2: .*only PostgreSQL.*\n.*:3: .*not supported/);
  expect(() => read('registry.alias.configuration.file=missing.xml')).toThrow(/missing\.xml.*does not exist/);
});
