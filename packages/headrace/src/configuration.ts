import { Configuration, type SecretResolver } from '@headrace/config/yaml';
import type { ParameterValue } from '@headrace/engine';
import { ConfigurationError } from '@headrace/sdk';
import type { Host } from './host.ts';

export function openConfiguration({ options, environment }: Host): Configuration {
  const { config, configSecure, systemProperties, withoutSecrets } = options;
  let resolver: Promise<SecretResolver> | undefined;
  const awsSecret: SecretResolver = async (name) => {
    resolver ??= import('@headrace/bundle-aws/secret-resolver').then(({ awsSecretResolver }) =>
      awsSecretResolver({ ...environment, ...systemProperties }),
    );
    return (await resolver)(name);
  };
  return new Configuration({ config, configSecure, systemProperties, environment, awsSecret, withoutSecrets });
}

/** The configuration's `parameters`, which any flow takes. */
export async function configuredParameters(configuration: Configuration): Promise<ParameterValue[]> {
  const section = configuration.find('parameters');
  if (!section) return [];
  if (section.kind !== 'map') {
    throw ConfigurationError.of('invalid-configuration', 'parameters must hold "name: value" lines.', section.place);
  }
  await configuration.prefetch(section);
  return [...section.members].map(([name, node]) => ({
    name,
    value: node.isSecure ? configuration.secret(node) : configuration.text(node, { besideExpressions: true }),
    place: node.place,
  }));
}
