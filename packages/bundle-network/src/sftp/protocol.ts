import type { ComponentContext, Secret } from '@headrace/sdk';
import { loginOf, type Login, type Protocol } from '../remote/servers.ts';
import type { SftpValues } from './properties.ts';

export interface SftpLogin extends Login {
  readonly keyFile: string | undefined;
  readonly passphrase: Secret | undefined;
}

export const sftp = (values: SftpValues, context: ComponentContext): Protocol<SftpLogin> => ({
  name: 'sftp',
  overlap: 16,
  loginFor: (flowFile) => ({
    ...loginOf(values, flowFile),
    keyFile: values.keyFile?.(flowFile),
    passphrase: values.passphrase?.(flowFile),
  }),
  connect: async (login) => (await import('./connect.ts')).connect(login, values, context),
});
