import type { SecureVersion } from 'node:tls';
import type { FlowFile } from '@headrace/sdk';
import type { SMTPPoolOptions } from 'nodemailer/lib/smtp-pool';
import type { EmailValues } from './properties.ts';

const TIMEOUT = 60_000;

/** The JavaMail settings that we honour, without `mail.smtp.`. */
const SETTINGS = [
  'connectiontimeout',
  'timeout',
  'writetimeout',
  'localhost',
  'localaddress',
  'from',
  'sendpartial',
  'auth.mechanisms',
  'starttls.required',
  'socketFactory.fallback',
  'ssl.enable',
  'ssl.trust',
  'ssl.protocols',
  'ssl.checkserveridentity',
] as const;

export const MAIL_PROPERTIES = SETTINGS.map((name) => `mail.smtp.${name}`);

export const setting = (
  { dynamic }: EmailValues,
  name: (typeof SETTINGS)[number],
  flowFile: FlowFile,
): string | undefined => dynamic.get(`mail.smtp.${name}`)?.(flowFile).trim() || undefined;

export interface Connection {
  readonly options: SMTPPoolOptions;
  readonly checksName: boolean;
}

/** Plain data, so that equal connections can be told by their JSON. */
export function connectionFor(values: EmailValues, flowFile: FlowFile, token: string | undefined): Connection {
  const get = (name: (typeof SETTINGS)[number]): string | undefined => setting(values, name, flowFile);
  const is = (name: (typeof SETTINGS)[number], value: boolean): boolean => get(name)?.toLowerCase() === `${value}`;
  const words = (name: (typeof SETTINGS)[number]): string[] => get(name)?.split(/[\s,]+/) ?? [];
  const [host, port] = [values.host(flowFile).trim(), values.port(flowFile)];
  if (!host) throw new Error('SMTP Hostname came out empty.');
  const hasTlsFactory = values.socketFactory(flowFile).endsWith('SSLSocketFactory');
  const secure = port === 465 || is('ssl.enable', true) || (hasTlsFactory && is('socketFactory.fallback', false));
  const requireTLS = values.startTls(flowFile) || is('starttls.required', true);
  const user = values.logsIn(flowFile) ? values.username?.(flowFile) : undefined;
  const pass = values.password?.(flowFile).reveal();
  if (user && !token && pass === undefined) throw new Error('SMTP Username is set, but SMTP Password is not.');
  const isTrusted = words('ssl.trust').some((name) => name === '*' || name === host);
  const versions = words('ssl.protocols')
    .filter((name) => name.startsWith('TLS'))
    .sort() as SecureVersion[];
  const timeout = Math.max(Number(get('timeout')) || 0, Number(get('writetimeout')) || 0) || TIMEOUT;
  return {
    checksName: !is('ssl.checkserveridentity', false),
    options: {
      host,
      port,
      secure,
      requireTLS,
      // Where the flow asks for no TLS, a login still takes what the server offers, whoever signed it.
      ignoreTLS: !user,
      tls: {
        ...values.tls?.options,
        ...(versions.length > 0 && { minVersion: versions[0], maxVersion: versions.at(-1) }),
        rejectUnauthorized: (secure || requireTLS || values.tls !== undefined) && !isTrusted,
      },
      auth: !user ? undefined : token ? { type: 'OAuth2', user, accessToken: token } : { user, pass },
      authMethod: token ? undefined : words('auth.mechanisms')[0]?.toUpperCase(),
      name: get('localhost'),
      localAddress: get('localaddress'),
      connectionTimeout: Number(get('connectiontimeout')) || TIMEOUT,
      greetingTimeout: timeout,
      socketTimeout: timeout,
    },
  };
}
