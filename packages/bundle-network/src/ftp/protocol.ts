import type { ComponentContext } from '@headrace/sdk';
import { loginOf, type Protocol } from '../remote/servers.ts';
import type { FtpValues } from './properties.ts';

export const ftp = (values: FtpValues, { log }: ComponentContext): Protocol => ({
  name: 'ftp',
  overlap: 1,
  loginFor: (flowFile) => loginOf(values, flowFile),
  connect: async (login) => (await import('./ftp-session.ts')).FtpSession.open(login, values, log),
});
