import { UnsupportedError, type Secret, type Settings } from '@headrace/sdk';

const CUSTOM_SIGNER = [
  'custom-signer-class-name',
  'Custom Signer Class Name',
  'custom-signer-module-location',
  'Custom Signer Module Location',
];

/** NiFi 1 let a flow choose how requests are signed. As in NiFi 2, it is always Signature Version 4. */
export function dropSigner({ properties }: Settings, ...names: string[]): void {
  for (const name of names) {
    if (properties.get(name) === 'CustomSignerType')
      throw new UnsupportedError(
        `"${name}" names a signer written in Java. Requests are signed with Signature Version 4.`,
      );
  }
  for (const name of [...names, ...CUSTOM_SIGNER]) properties.delete(name);
}

/** Removes a property, and returns its value unless that was blank. */
export function take({ properties }: Settings, ...names: string[]): string | Secret | undefined {
  const value = names.map((name) => properties.get(name)).find(Boolean);
  for (const name of names) properties.delete(name);
  return value;
}

/** NiFi 1 had a proxy's address, and perhaps its user, among a component's own properties. */
export function moveProxy(settings: Settings, service: string, names: readonly string[]): void {
  const [host, port, user, password] = names.map((name) => take(settings, name));
  if (!host || settings.properties.has(service)) return;
  const properties = {
    'Proxy Type': 'HTTP',
    'Proxy Server Host': host,
    'Proxy Server Port': port,
    'Proxy User Name': user,
    'Proxy User Password': password,
  };
  settings.properties.set(
    service,
    settings.addService('org.apache.nifi.proxy.StandardProxyConfigurationService', properties),
  );
}
