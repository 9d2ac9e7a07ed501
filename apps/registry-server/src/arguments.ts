import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parsePort, readAliases, readRegistryProperties, type Settings } from '@headrace/registry';
import { ConfigurationError, describeError, parseDataSize, type Problem, Secret } from '@headrace/sdk';

export const HELP = `Usage: headrace-registry [options]

Stores versioned flows and extension bundles, and serves them through NiFi Registry's API.

  --port N                 18080 unless set
  --host ADDRESS           127.0.0.1 unless set; any other needs authentication
  --data DIR               Where SQLite keeps the data; .headrace/registry unless set
  --database URL           postgres://user@host/database, in place of SQLite
  --aliases FILE           registry-aliases.xml
  --config FILE            nifi-registry.properties; these options win over it
  --admin IDENTITY         The user who has every right; admin unless set
  --tls-cert FILE          Serves HTTPS with this PEM certificate...
  --tls-key FILE           ...and this key
  --tls-ca FILE            Accepts the client certificates that this CA signed
  --require-client-cert    Refuses connections without one
  --allow-plain-http       For use behind a proxy that ends TLS
  --max-body-size SIZE     Of a flow; "64 MB" unless set
  --max-bundle-size SIZE   Of a bundle; "1 GB" unless set
  -h, --help

Environment:
  HEADRACE_REGISTRY_ADMIN_PASSWORD   Turns authentication on
  HEADRACE_REGISTRY_ADMIN_TOKEN      So does this: a bearer token for the same user
  HEADRACE_REGISTRY_DATABASE         Like --database, for a URL that holds a password
`;

const text = { type: 'string' } as const;
const options = {
  port: text,
  host: text,
  data: text,
  database: text,
  aliases: text,
  config: text,
  admin: text,
  'tls-cert': text,
  'tls-key': text,
  'tls-ca': text,
  'require-client-cert': { type: 'boolean' },
  'allow-plain-http': { type: 'boolean' },
  'max-body-size': text,
  'max-bundle-size': text,
} as const;

function refuse(message: string): never {
  throw ConfigurationError.of('invalid-configuration', message);
}

function parseFlags(args: string[]): ReturnType<typeof parseArgs<{ options: typeof options }>>['values'] {
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    refuse(`${describeError(error)}. See --help.`);
  }
}

/** Throws a `ConfigurationError` for a bad option or file. */
export function readArguments(
  args: string[],
  environment: NodeJS.ProcessEnv,
): { settings: Partial<Settings>; warnings: Problem[] } {
  const flags = parseFlags(args);
  function parsed<T>(flag: keyof typeof options, parse: (text: string) => T): T | undefined {
    try {
      return flags[flag] === undefined ? undefined : parse(String(flags[flag]));
    } catch (error) {
      refuse(`--${flag} is "${flags[flag]}": ${describeError(error)}.`);
    }
  }

  const { settings: file, warnings } = flags.config
    ? readRegistryProperties(flags.config)
    : { settings: {}, warnings: [] };
  const [cert, key, ca] = (['tls-cert', 'tls-key', 'tls-ca'] as const).map((flag) =>
    parsed(flag, (path) => readFileSync(path, 'utf8')),
  );
  if ((cert ?? key ?? ca) !== undefined && !(cert && key)) refuse('TLS needs both --tls-cert and --tls-key.');

  const url = flags.database ?? (environment.HEADRACE_REGISTRY_DATABASE || undefined);
  if (url && flags.data) refuse('Give --data or a database URL, not both.');
  if (url !== undefined && !/^postgres(ql)?:\/\//.test(url)) refuse('The database URL must start with postgres://.');

  const [password, token] = [
    environment.HEADRACE_REGISTRY_ADMIN_PASSWORD,
    environment.HEADRACE_REGISTRY_ADMIN_TOKEN,
  ].map(
    // A secret that was made from a file often ends in a line break.
    (value) => (value === undefined ? undefined : new Secret(value.replace(/\r?\n$/, ''))),
  );

  const settings: Partial<Settings> = {
    ...file,
    host: flags.host ?? file.host,
    port: parsed('port', parsePort) ?? file.port,
    store: url ? { url } : flags.data ? { folder: flags.data } : file.store,
    aliases: flags.aliases === undefined ? file.aliases : readAliases(flags.aliases),
    tls: cert ? { cert, key, ca } : file.tls,
    requireClientCertificate: flags['require-client-cert'] ?? file.requireClientCertificate,
    allowPlainHttp: flags['allow-plain-http'],
    admin: (flags.admin ?? password ?? token) ? { identity: flags.admin ?? 'admin', password, token } : undefined,
    maxBodySize: parsed('max-body-size', parseDataSize),
    maxBundleSize: parsed('max-bundle-size', parseDataSize),
  };
  return { settings, warnings };
}
