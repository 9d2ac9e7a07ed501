import { property, TlsContext, type Settings, type Values } from '@headrace/sdk';
import { loginProperties } from '../remote/servers.ts';

const NO_PROXY = 'FTP connections go directly to the server';

export const ftpProperties = {
  ...loginProperties,
  port: { ...loginProperties.port, default: '21' },
  tls: property.service('SSL Context Service', TlsContext, {
    description:
      'Protects the login and the data with explicit FTPS. Without it they travel in the clear. Not in NiFi.',
  }),
  transferMode: property.oneOf('Transfer Mode', ['Binary', 'ASCII'], {
    default: 'Binary',
    description: "ASCII turns the server's line ends into line feeds, and back.",
  }),
  connectionMode: property.oneOf('Connection Mode', ['Passive'], {
    default: 'Passive',
    unsupported: { Active: 'the client opens every connection itself. Use Passive' },
    description: 'Data connections go from us to the server.',
  }),
  isUtf8: property.boolean('Use UTF-8 Encoding', {
    formerly: 'ftp-use-utf8',
    description: 'With `false`, names are ISO-8859-1 unless the server announces UTF-8. Unset, they are UTF-8.',
  }),
  compresses: property.unsupported('Use Compression', 'FTP transfers are not compressed', { default: 'false' }),
  proxy: property.unsupported('Proxy Configuration Service', NO_PROXY, { formerly: 'proxy-configuration-service' }),
  proxyType: property.unsupported('Proxy Type', NO_PROXY, { default: 'DIRECT' }),
  buffer: property.tuning('Internal Buffer Size'),
};

export type FtpValues = Omit<Values<typeof ftpProperties>, 'dynamic'>;

/** They mean nothing while the Proxy Type is DIRECT. */
export function migrateFtp({ properties }: Settings): void {
  for (const name of ['Proxy Host', 'Proxy Port', 'Http Proxy Username', 'Http Proxy Password'])
    properties.delete(name);
}
