import {
  GetSecretValueCommand,
  ResourceNotFoundException,
  SecretsManagerClient,
} from '@aws-sdk/client-secrets-manager';
import { parseEndpoint, requestHandler } from '../client-options.ts';

/** What a name or an ARN can hold. AWS answers anything else, such as a context's name with spaces, with an error. */
const SECRET_ID = /^[\w/+=.@!:-]+$/;

/** Whatever is unset comes from the SDK's default chain. */
export interface SecretsManagerSettings {
  readonly accessKeyId?: string;
  readonly secretAccessKey?: string;
  readonly sessionToken?: string;
  readonly region?: string;
  readonly endpoint?: string;
}

export interface SecretsManager {
  /** Undefined only if there is no such secret. */
  read(name: string): Promise<string | undefined>;
  close(): void;
}

export function openSecretsManager(settings: SecretsManagerSettings): SecretsManager {
  const { accessKeyId, secretAccessKey, sessionToken, region, endpoint } = settings;
  if (!accessKeyId !== !secretAccessKey)
    throw new Error(
      'Only one of the AWS access key and secret key is set. Set both, or neither for the default chain.',
    );
  const client = new SecretsManagerClient({
    region,
    endpoint: parseEndpoint(endpoint),
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
    requestHandler: requestHandler(),
  });
  return {
    async read(name) {
      if (!SECRET_ID.test(name)) return undefined;
      try {
        const { SecretString: text } = await client.send(new GetSecretValueCommand({ SecretId: name }));
        if (text === undefined) throw new Error('it is binary, not text');
        return text;
      } catch (error) {
        if (error instanceof ResourceNotFoundException) return undefined;
        const { name: kind } = error as Error;
        throw new Error(
          `AWS Secrets Manager did not give the secret "${name}"${kind === 'Error' ? '' : ` (${kind})`}`,
          {
            cause: error,
          },
        );
      }
    },
    close: () => client.destroy(),
  };
}
