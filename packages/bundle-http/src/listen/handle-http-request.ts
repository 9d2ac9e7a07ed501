import type { IncomingMessage } from 'node:http';
import { utf8, type Charset } from '@headrace/java-compat';
import { defineProcessor, FlowFile, property, type Property } from '@headrace/sdk';
import { CONTEXT_IDENTIFIER } from '../request-identity.ts';
import { readBody } from './body.ts';
import { Refusal, type Caller } from './caller.ts';
import { HttpContextMap } from './context-map.ts';
import { Intake } from './intake.ts';
import { formParts, isMultipart } from './multipart.ts';
import { listenerProperties, PART_ATTRIBUTES, PORT_RANGE } from './properties.ts';
import { charsetOf, requestAttributes } from './request-attributes.ts';
import { formFields, percentDecoded, targetOf } from './request-details.ts';
import { startServer } from './server.ts';
import type { Spool } from './spool.ts';

const CLIENT_CERTIFICATES = {
  'No Authentication': 'none',
  'Want Authentication': 'wanted',
  'Need Authentication': 'required',
} as const;
const USUAL_METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'HEAD', 'OPTIONS'] as const;

const allow = (method: string, byDefault: 'true' | 'false'): Property<boolean> =>
  property.boolean(`Allow ${method}`, { default: byDefault, description: `Takes ${method} requests.` });

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.HandleHttpRequest',
  summary: 'Takes HTTP requests as FlowFiles, for HandleHttpResponse to answer.',
  details: 'A multipart form gives a FlowFile for each part, all with the same `http.context.identifier`.',
  differences: [
    'A request whose transaction fails gets status 503 at once. NiFi leaves it waiting until it expires.',
    '"Parameters to Attributes" also reads a URL-encoded form, as NiFi documents but does not do.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { listens: true, replays: false, answers: true },
  properties: {
    port: property.integer('Listening Port', { ...PORT_RANGE, default: '80', description: 'The port to listen on.' }),
    host: property.text('Hostname', { description: 'The address to listen on; unset, all.' }),
    contexts: property.service('HTTP Context Map', HttpContextMap, {
      required: true,
      description: 'The same service that HandleHttpResponse uses.',
    }),
    ...listenerProperties,
    clients: property.oneOf(
      'Client Authentication',
      ['No Authentication', 'Want Authentication', 'Need Authentication'],
      { default: 'No Authentication', description: 'Whether clients must show a certificate.' },
    ),
    paths: property.regex('Allowed Paths', { description: 'Other paths get status 404.' }),
    charset: property.charset('Default URL Character Set', {
      default: 'UTF-8',
      description: 'For the query, unless the request names a charset.',
    }),
    GET: allow('GET', 'true'),
    POST: allow('POST', 'true'),
    PUT: allow('PUT', 'true'),
    DELETE: allow('DELETE', 'true'),
    HEAD: allow('HEAD', 'false'),
    OPTIONS: allow('OPTIONS', 'false'),
    otherMethods: property.list('Additional HTTP Methods', { description: 'More methods to take, such as PATCH.' }),
    parameters: property.list('Parameters to Attributes', {
      formerly: ['parameters-to-attributes', 'Parameters to Attributes List'],
      description: 'Fields of the query or form that become `http.param.*`.',
    }),
    threads: property.tuning('Maximum Threads'),
    queueSize: property.tuning('Container Queue Size', { formerly: 'container-queue-size' }),
  },
  relationships: ['success'],
  writes: {
    [CONTEXT_IDENTIFIER]: 'Leads HandleHttpResponse to the client.',
    'mime.type': 'The Content-Type of the request.',
    'http.method': 'Its method.',
    'http.request.uri': 'Its path. `http.servlet.path` is the same, decoded, and `http.request.url` has the host too.',
    'http.query.string': 'Its query, decoded.',
    'http.query.param.*': 'Each field of the query.',
    'http.param.*': 'The fields that "Parameters to Attributes" names.',
    'http.headers.*': 'Each header.',
    'http.cookie.*.value': 'Each cookie.',
    'http.remote.addr': "The client's address, also in `http.remote.host`.",
    'http.subject.dn':
      "The subject of the client's certificate. See also `http.issuer.dn` and `http.certificate.sans.*`.",
    ...PART_ATTRIBUTES,
  },
  async validate({ otherMethods = [], tls, clients }, validation) {
    const { METHODS } = await import('node:http');
    for (const method of otherMethods.filter((name) => !METHODS.includes(name.toUpperCase()))) {
      validation.error(
        `"Additional HTTP Methods" cannot hold ${method}, which is not a registered method.`,
        'unsupported-value',
      );
    }
    if (!tls && clients !== 'No Authentication')
      validation.warn('Without an SSL Context Service, no client is authenticated.');
  },
  async create(values, context) {
    const { contexts, paths, charset, parameters = [], otherMethods = [] } = values;
    const methods = new Set([
      ...USUAL_METHODS.filter((method) => values[method]),
      ...otherMethods.map((method) => method.toUpperCase()),
    ]);
    const intake = new Intake(context, values.maxWaiting);

    async function decode(caller: Caller, spool: Spool): Promise<FlowFile[]> {
      const { request } = caller;
      if (!methods.has(request.method!)) throw new Refusal(405, 'This method is not allowed here.');
      const path = percentDecoded(targetOf(request).path, utf8);
      if (/\/\.\.?(?:\/|$)|\0/.test(path)) throw new Refusal(400, 'The path is ambiguous.');
      if (paths?.pattern && !paths.matches(path)) throw new Refusal(404, 'Nothing listens at this path.');
      const attributes = requestAttributes(request, path, charset);
      const type = request.headers['content-type'];
      const body = await readBody(request, spool, isMultipart(type) ? values.maxFormSize : values.maxSize);
      const flowFiles = isMultipart(type) ? formParts(body, type) : [FlowFile.create(body)];
      if (parameters.length > 0) {
        for (const [name, value] of fieldsOf(request, flowFiles, charset).reverse()) {
          if (parameters.includes(name)) attributes.set(`http.param.${name}`, value);
        }
      }
      attributes.set(CONTEXT_IDENTIFIER, contexts.register(caller));
      const [names, texts] = [[...attributes.keys()], [...attributes.values()]];
      return flowFiles.map((flowFile) => flowFile.withValues(names, texts));
    }

    const server = await startServer(
      { ...values, host: values.host?.trim() || undefined, clientCertificates: CLIENT_CERTIFICATES[values.clients] },
      context.log,
      (caller) => void intake.admit(caller, (spool) => decode(caller, spool)),
    );
    return {
      poll: (to) => intake.poll(to.success),
      close() {
        intake.close();
        return server.close();
      },
    };
  },
});

/** Those of the query, then those of a form, without its files. */
function fieldsOf(request: IncomingMessage, flowFiles: readonly FlowFile[], urlCharset: Charset): [string, string][] {
  const charset = charsetOf(request, urlCharset);
  const isEncoded = /^application\/x-www-form-urlencoded/i.test(request.headers['content-type'] ?? '');
  const fromBody = flowFiles.flatMap((flowFile): [string, string][] => {
    const name = flowFile.attribute('http.multipart.name');
    const isField = name !== undefined && flowFile.attribute('http.multipart.filename') === undefined;
    if (!isField && !isEncoded) return [];
    const text = flowFile.content.bytes().toString();
    return isField ? [[name, text]] : formFields(text, charset);
  });
  return [...formFields(targetOf(request).query ?? '', charset), ...fromBody];
}
