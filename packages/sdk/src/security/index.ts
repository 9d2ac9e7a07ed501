import type { Secret } from '../secret.ts';
import { serviceType } from '../services/service-type.ts';

/** Protects text that a component stores. Both methods use the format of NiFi's `context.encrypt`. */
export interface Encryptor {
  encrypt(text: string | Secret): string;
  /** Throws if the text was changed, or was encrypted with another key. */
  decrypt(encrypted: string): string;
}

/** A facility, there when the engine file sets `sensitive.props.key`. */
export const Encryptor = serviceType<Encryptor>('PropertyEncryptor');

export interface Kerberos {
  /** The engine file's `kerberos.krb5.file`, or `/etc/krb5.conf`. */
  readonly krb5File: string;
}

/** A facility, for components that speak Kerberos. */
export const Kerberos = serviceType<Kerberos>('Kerberos');
