import { takeSetting, UnsupportedError, type Settings } from '@headrace/sdk';
import { addProxyService } from '@headrace/sdk/proxy';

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

/** NiFi 1 had a proxy's address, and perhaps its user, among a component's own properties. */
export function moveProxy(settings: Settings, service: string, names: readonly string[]): void {
  const proxy = names.map((name) => takeSetting(settings, name));
  if (proxy[0] && !settings.properties.has(service)) settings.properties.set(service, addProxyService(settings, proxy));
}
