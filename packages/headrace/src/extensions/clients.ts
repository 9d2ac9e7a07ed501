import type { ExtensionClientConfig } from '@headrace/config';
import type { RepositorySettings } from '@headrace/extension-client/maven';
import { Secret } from '@headrace/sdk';
import type { Host } from '../host.ts';

type Credentials = Pick<RepositorySettings, 'username' | 'password' | 'token'>;

/** From the variables `<prefix>_USERNAME`, `<prefix>_PASSWORD` and `<prefix>_TOKEN`. Unset ones are left out. */
export function credentialsFrom(environment: Host['environment'], prefix: string): Credentials {
  const [username, password, token] = ['USERNAME', 'PASSWORD', 'TOKEN'].map((name) => environment[`${prefix}_${name}`]);
  return {
    ...(username && { username }),
    ...(password && { password: new Secret(password) }),
    ...(token && { token: new Secret(token) }),
  };
}

export function settingsOf(client: ExtensionClientConfig, { environment, tls }: Host): RepositorySettings {
  const prefix = `HEADRACE_EXTENSION_CLIENT_${client.id.toUpperCase().replace(/\W/g, '_')}`;
  return {
    ...client,
    ...credentialsFrom(environment, prefix),
    environment,
    tls: client.useSslContext ? tls : undefined,
  };
}
