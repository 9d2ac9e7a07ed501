import { isJsonObject, parseJson, type JsonObject } from '@headrace/expression/json';
import { defineParameterProvider, property } from '@headrace/sdk';
import {
  defaultSecretProperty,
  readCredentialsFile,
  secretMappingProperty,
  secretProvider,
} from '@headrace/sdk/secret-stores';

function parseSecret(name: string, text: string): JsonObject {
  try {
    const value = parseJson(text);
    if (isJsonObject(value)) return value;
  } catch {
    // The parser's message would quote the secret.
  }
  throw new Error(`the secret "${name}" is not a JSON object of parameter names and values.`);
}

export default defineParameterProvider({
  type: 'org.apache.nifi.stateless.parameter.AwsSecretsManagerParameterValueProvider',
  summary: 'Reads parameters from AWS Secrets Manager, with a secret for each parameter context.',
  differences: [
    'A secret that is denied is an error. NiFi takes its parameters as undefined, and runs with other values.',
    'The keys and the region of the credentials file each apply on their own. NiFi ignores the file unless it has all three.',
  ],
  properties: {
    file: property.resource(
      'aws-credentials-file',
      {},
      {
        formerly: 'AWS Credentials File',
        description: 'Holds the keys and the region. What it lacks comes from the default chain.',
      },
    ),
    defaultSecret: defaultSecretProperty,
  },
  dynamic: secretMappingProperty,

  async create(values, { log }) {
    const { openSecretsManager } = await import('./secrets-manager.ts');
    const file = values.file && readCredentialsFile(values.file.asResource().location);
    const manager = openSecretsManager({
      accessKeyId: file?.get('aws.access.key.id'),
      secretAccessKey: file?.get('aws.secret.access.key'),
      sessionToken: file?.get('aws.session.token'),
      region: file?.get('aws.region'),
      endpoint: file?.get('aws.endpoint'),
    });
    const provider = secretProvider(values, log, async (name) => {
      const text = await manager.read(name);
      return text === undefined ? undefined : parseSecret(name, text);
    });
    return { ...provider, close: () => manager.close() };
  },
});
