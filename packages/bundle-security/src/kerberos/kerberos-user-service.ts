import { defineService, UnsupportedError } from '@headrace/sdk';

function refuse(): never {
  throw new UnsupportedError(
    'Kerberos is not supported. Have the components that use this service sign in with a password, a token or a client certificate.',
  );
}

export default defineService({
  type: 'org.apache.nifi.kerberos.KerberosKeytabUserService',
  formerly: [
    'org.apache.nifi.kerberos.KerberosPasswordUserService',
    'org.apache.nifi.kerberos.KerberosTicketCacheUserService',
    'org.apache.nifi.kerberos.KeytabCredentialsService',
  ],
  summary: 'Not supported: a flow that needs Kerberos is refused, with the reason.',
  details: 'A flow that only holds such a service, and does not use it, runs.',
  provides: [],
  properties: {},
  migrate: refuse,
  create: refuse,
});
