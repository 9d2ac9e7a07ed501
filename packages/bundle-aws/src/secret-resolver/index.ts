import { Secret } from '@headrace/sdk';
import { openSecretsManager } from '../secrets/secrets-manager.ts';

/**
 * Looks up `${aws:name}`. `settings` is the environment with the system properties laid over it.
 * The result is undefined only if there is no such secret. Bad settings fail the first lookup, not this call.
 */
export function awsSecretResolver(
  settings: Readonly<Record<string, string | undefined>>,
): (name: string) => Promise<string | undefined> {
  const secretKey = settings.AWS_SECRET_MANAGER_SECRET_KEY;
  return async (name) => {
    const manager = openSecretsManager({
      accessKeyId: settings.AWS_SECRET_MANAGER_ACCESS_KEY,
      secretAccessKey: secretKey && new Secret(secretKey).reveal(),
      region: settings.AWS_SECRET_MANAGER_REGION || settings.AWS_DEFAULT_REGION || 'us-east-1',
      endpoint: settings.AWS_SECRET_MANAGER_ENDPOINT,
    });
    return manager.read(name).finally(() => manager.close());
  };
}
