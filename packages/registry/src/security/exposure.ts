import type { IncomingMessage } from 'node:http';
import { ConfigurationError } from '@headrace/sdk';
import { forbidden } from '../errors.ts';
import type { Settings } from '../settings.ts';
import { MIN_SECRET_LENGTH } from './credentials.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1)$/i;
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;

function refuse(message: string): never {
  throw ConfigurationError.of('invalid-configuration', message);
}

/** Refuses settings that would lock everyone out, or that are easy to guess. */
export function checkAdmin({ admin, tls, requireClientCertificate }: Settings): void {
  if (requireClientCertificate && !tls?.ca)
    refuse('Client certificates are required, but no CA is trusted. Give --tls-ca.');
  if (!admin) return;
  if (!admin.password && !admin.token && !tls?.ca) {
    refuse(`"${admin.identity}" could not log in. Set HEADRACE_REGISTRY_ADMIN_PASSWORD, or trust a CA with --tls-ca.`);
  }
  if ([admin.password, admin.token].some((secret) => secret && secret.reveal().length < MIN_SECRET_LENGTH)) {
    refuse(`The administrator's password and token must have at least ${MIN_SECRET_LENGTH} characters.`);
  }
}

/** Refuses settings that would leave the registry, or its users' credentials, open to the network. */
export function checkExposure({ host, tls, allowPlainHttp }: Settings, isSecured: boolean): void {
  if (tls?.ca && !isSecured) refuse('Client certificates are trusted, but nobody has rights. Give --admin "CN=...".');
  if (LOOPBACK.test(host)) return;
  if (!isSecured) {
    refuse(
      `Refusing to listen on "${host}" without authentication: anyone could change the flows. ` +
        'Listen on a loopback address, or set HEADRACE_REGISTRY_ADMIN_PASSWORD.',
    );
  }
  if (!tls && !allowPlainHttp) {
    refuse(
      `Refusing to listen on "${host}" without TLS: passwords and tokens would travel in the clear. ` +
        'Give --tls-cert and --tls-key, or --allow-plain-http behind a proxy that ends TLS.',
    );
  }
}

/** A site can point its own name at 127.0.0.1, and so reach an open registry through a visitor's browser. */
export function rejectForeignHost({ headers: { host = '' } }: IncomingMessage): void {
  if (!LOOPBACK_HOST.test(host)) {
    throw forbidden(`Without authentication, the registry answers only as localhost, not as "${host}".`);
  }
}

/** Browsers act for any site with the user's network position and client certificate. */
export function rejectCrossSite({ headers: { origin, host, 'sec-fetch-site': site } }: IncomingMessage): void {
  const isOwn = site ? site === 'same-origin' || site === 'none' : true;
  // Behind a proxy the Host may differ, but there a browser's own word settles it.
  if (!isOwn || (origin !== undefined && site !== 'same-origin' && URL.parse(origin)?.host !== host)) {
    throw forbidden('Requests from the pages of other sites are refused.');
  }
}
