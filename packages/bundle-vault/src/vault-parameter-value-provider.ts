import { defineParameterProvider, property } from '@headrace/sdk';
import { defaultSecretProperty, secretMappingProperty, secretProvider } from '@headrace/sdk/secret-stores';
import { readVaultSettings } from './vault-settings.ts';

export default defineParameterProvider({
  type: 'org.apache.nifi.stateless.parameter.HashiCorpVaultParameterValueProvider',
  summary: "Reads parameters from HashiCorp Vault's key/value engine, with a secret for each parameter context.",
  properties: {
    file: property.resource(
      'vault-configuration-file',
      {},
      {
        formerly: 'Vault Configuration File',
        default: './conf/bootstrap-hashicorp-vault.conf',
        description: 'Names the server, the engine and the credentials.',
      },
    ),
    defaultSecret: defaultSecretProperty,
  },
  dynamic: secretMappingProperty,

  validate: ({ file }) => void readVaultSettings(file.asResource().location),

  async create(values, { log }) {
    const { VaultClient } = await import('./vault-client.ts');
    const client = new VaultClient(readVaultSettings(values.file.asResource().location));
    return { ...secretProvider(values, log, (name) => client.read(name)), close: () => client.close() };
  },
});
