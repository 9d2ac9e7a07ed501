import type { X509Certificate } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { charsetNamed, type Charset } from '@headrace/java-compat';
import { distinguishedName, plainAddress, type AttributeValue } from '@headrace/sdk';
import { headerParameter } from '../headers.ts';
import { Refusal } from './caller.ts';
import { formDecoded, formFields, headersOf, targetOf } from './request-details.ts';
import { clientCertificate } from './server.ts';

/** The numbers that X.509 gives the kinds of alternative name. */
const NAME_TYPES: Readonly<Record<string, number>> = {
  othername: 0,
  email: 1,
  DNS: 2,
  DirName: 4,
  URI: 6,
  'IP Address': 7,
  'Registered ID': 8,
};

export function charsetOf(request: IncomingMessage, otherwise: Charset): Charset {
  const name = headerParameter(request.headers['content-type'], 'charset');
  try {
    return name ? charsetNamed(name) : otherwise;
  } catch (cause) {
    throw new Refusal(415, 'The charset is not known', { cause });
  }
}

/** What HandleHttpRequest tells of a request. `path` is decoded. */
export function requestAttributes(
  request: IncomingMessage,
  path: string,
  urlCharset: Charset,
): Map<string, AttributeValue> {
  const { socket, headers } = request;
  const { path: uri, query } = targetOf(request);
  const [local, remote] = [plainAddress(socket.localAddress), plainAddress(socket.remoteAddress)];
  const scheme = 'encrypted' in socket ? 'https' : 'http';
  const authority = String(headers[':authority'] ?? headers.host ?? `${local}:${socket.localPort}`);
  const [, serverName, serverPort] = /^(.*?)(?::(\d+))?$/.exec(authority)!;
  const type = headers['content-type'];
  const attributes = new Map<string, AttributeValue>([
    ['mime.type', type],
    ['http.servlet.path', path],
    ['http.context.path', ''],
    ['http.method', request.method],
    ['http.local.addr', local],
    ['http.local.name', local],
    ['http.remote.host', remote],
    ['http.remote.addr', remote],
    ['http.protocol', `HTTP/${request.httpVersion}`],
    ['http.request.uri', uri],
    ['http.request.url', `${scheme}://${authority}${uri}`],
    ['http.dispatcher.type', 'REQUEST'],
    ['http.character.encoding', encodingOf(type)],
    ['http.locale', localeOf(headers['accept-language'])],
    ['http.server.name', serverName],
    ['http.server.port', serverPort ?? (scheme === 'https' ? 443 : 80)],
  ]);
  if (query !== undefined) {
    const charset = charsetOf(request, urlCharset);
    attributes.set('http.query.string', formDecoded(query, charset));
    for (const [name, value] of formFields(query, charset)) attributes.set(`http.query.param.${name}`, value);
  }
  for (const [, name, , value] of headers.cookie?.matchAll(/([^\s=;]+)=("?)([^;]*?)\2\s*(?:;|$)/g) ?? []) {
    const prefix = `http.cookie.${name}`;
    attributes.set(`${prefix}.value`, value).set(`${prefix}.max.age`, -1).set(`${prefix}.secure`, 'false');
  }
  for (const [name, value] of headersOf(request)) attributes.set(`http.headers.${name}`, value);
  const certificate = clientCertificate(request);
  if (certificate) describeCertificate(certificate, attributes);
  return attributes;
}

function encodingOf(contentType = ''): string | undefined {
  const implied = /^application\/json\b/i.test(contentType) ? 'UTF-8' : undefined;
  return headerParameter(contentType, 'charset')?.toUpperCase() ?? implied;
}

function localeOf(languages = ''): string {
  const [, language, country] = /^\s*([a-z]+)(?:-([a-z\d]+))?/i.exec(languages) ?? [undefined, 'en', 'US'];
  return [language.toLowerCase(), country?.toUpperCase()].filter(Boolean).join('_');
}

function describeCertificate(
  { subject, issuer, subjectAltName = '' }: X509Certificate,
  attributes: Map<string, AttributeValue>,
): void {
  attributes
    .set('http.subject.dn', distinguishedName(subject, ', '))
    .set('http.issuer.dn', distinguishedName(issuer, ', '));
  // Node writes a name as a JSON string where it could be mistaken for several.
  [...subjectAltName.matchAll(/(\w[\w ]*):("(?:[^"\\]|\\.)*"|[^,]*)/g)].forEach(([, kind, name], index) => {
    attributes.set(`http.certificate.sans.${index}.nameType`, NAME_TYPES[kind!]);
    attributes.set(`http.certificate.sans.${index}.name`, name!.startsWith('"') ? (JSON.parse(name!) as string) : name);
  });
}
