import { RecordReaderFactory, RecordSetWriterFactory } from '@headrace/records';
import { Content, defineProcessor, property } from '@headrace/sdk';
import { REQUEST_NUMBER } from '../request-identity.ts';
import type { Caller } from './caller.ts';
import { Intake } from './intake.ts';
import { flowFilesOf } from './listen-http-request.ts';
import { listenerProperties, PART_ATTRIBUTES, PORT_RANGE } from './properties.ts';
import { RateLimit } from './rate-limit.ts';
import { targetOf } from './request-details.ts';
import { startServer, type ServerSettings } from './server.ts';

/** NiFi's PostHTTP asks with HEAD what it may send. */
const ABILITIES = [
  ['Accept', 'application/flowfile-v3,application/flowfile-v2,*/*;q=0.8'],
  ['Accept-Encoding', 'gzip'],
  ['x-nifi-transfer-protocol-version', '3'],
].flat();

const CLIENT_CERTIFICATES = { WANT: 'wanted', REQUIRED: 'required', NONE: 'none' } as const;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListenHTTP',
  summary: 'Takes HTTP POST requests as FlowFiles, and answers once they are committed.',
  details:
    'A multipart form gives a FlowFile for each part, and `application/flowfile-v3` or `-v2` one for each that it holds. A body in gzip is unpacked. `GET /<Base Path>/healthcheck` answers `OK`.',
  differences: [
    'A request whose transaction fails gets status 503, where NiFi sends 500.',
    'Over TLS, a client without a certificate counts as `none` against the DN patterns. NiFi lets it pass them.',
    'FlowFiles in the tar packaging (`application/flowfile-v1`) get status 415.',
    'Max Data to Receive per Second holds, as in NiFi 1. NiFi 2 drops it.',
  ],
  input: 'forbidden',
  effect: 'reads',
  source: { listens: true, replays: false, answers: true },
  properties: {
    basePath: property.text('Base Path', {
      default: 'contentListener',
      expressions: 'environment',
      description: 'The path to post to. A last segment of `*` takes all paths below.',
    }),
    port: property.integer('Listening Port', { ...PORT_RANGE, required: true, description: 'The port to listen on.' }),
    host: property.text('Listening Address', {
      expressions: 'environment',
      description: 'The address to listen on; unset, all. Not in NiFi.',
    }),
    healthPort: property.integer('Listening Port for Health Check Requests', {
      ...PORT_RANGE,
      formerly: 'health-check-port',
      description: 'A second port, which serves only the health check and asks for no certificate.',
    }),
    ...listenerProperties,
    clients: property.oneOf('Client Authentication', ['AUTO', 'WANT', 'REQUIRED', 'NONE'], {
      default: 'AUTO',
      formerly: 'client-authentication',
      description:
        'Whether clients must show a certificate. AUTO requires one if the SSL Context Service has a trust store.',
    }),
    subjects: property.regex('Authorized Subject DN Pattern', {
      default: '.*',
      formerly: 'Authorized DN Pattern',
      description: "The subject of a client's certificate must match.",
    }),
    issuers: property.regex('Authorized Issuer DN Pattern', {
      default: '.*',
      formerly: 'authorized-issuer-dn-pattern',
      description: 'Its issuer must match.',
    }),
    headers: property.regex('HTTP Headers for Attributes', {
      formerly: 'HTTP Headers to receive as Attributes (Regex)',
      description: 'Headers with matching names become attributes.',
    }),
    status: property.integer('Return Code', {
      default: '200',
      min: 200,
      max: 599,
      description: 'The status for a request that is committed.',
    }),
    reader: property.service('Record Reader', RecordReaderFactory, {
      formerly: 'record-reader',
      description: 'Reads the body as records. A body that it cannot read gets status 400.',
    }),
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      required: true,
      formerly: 'record-writer',
      when: { reader: [] },
      description: 'Writes those records as the content.',
    }),
    rate: property.dataSize('Max Data to Receive per Second', {
      description: 'Slows all senders together down to this rate. A request must still arrive within five minutes.',
    }),
    holdTime: property.tuning('Max Unconfirmed Flowfile Time'),
    threads: property.tuning('Maximum Thread Pool Size', { formerly: 'max-thread-pool-size' }),
  },
  relationships: ['success'],
  writes: {
    'restlistener.remote.source.host': "The client's address.",
    'restlistener.request.uri': 'The path of the request.',
    'restlistener.remote.user.dn': "The subject of the client's certificate, or `none`.",
    'restlistener.remote.issuer.dn': 'Its issuer, or `none`.',
    [REQUEST_NUMBER]: 'A number that the FlowFiles of one request share.',
    ...PART_ATTRIBUTES,
  },
  validate({ port, healthPort, tls, subjects, issuers, rate }, validation) {
    if (rate === 0) validation.error('Max Data to Receive per Second must be above 0, or unset.');
    if (port === healthPort) validation.error('The health check needs a port of its own, or none.');
    if (!tls && !(subjects.matches('none') && issuers.matches('none'))) {
      validation.warn(
        'Without an SSL Context Service clients show no certificate, so the DN patterns keep nobody out.',
      );
    }
  },
  async create(values, context) {
    const { tls, clients, healthPort } = values;
    const base = `/${values.basePath.trim().replace(/^\/|\/$/g, '')}`;
    const root = base.replace(/\/\*?$/, '');
    const accepts = (path: string): boolean =>
      path === base || (base.endsWith('/*') && `${path}/`.startsWith(`${root}/`));
    const success = { status: values.status, headers: ['Content-Type', 'text/plain'] };
    const reading = { ...values, rateLimit: values.rate === undefined ? undefined : new RateLimit(values.rate) };
    const intake = new Intake(context, values.maxWaiting, (caller) => caller.reply(success));

    function handle(caller: Caller, takesData: boolean): void {
      const { request } = caller;
      const { path } = targetOf(request);
      const isHealthCheck = path === `${root}/healthcheck`;
      if (isHealthCheck && (request.method === 'GET' || request.method === 'HEAD'))
        caller.reply({ status: 200, body: Content.from('OK') });
      else if (!accepts(path) && !isHealthCheck) caller.refuse(404, 'Nothing listens at this path.');
      else if (takesData && request.method === 'HEAD') caller.reply({ status: 200, headers: ABILITIES });
      else if (!takesData || request.method !== 'POST' || !accepts(path))
        caller.refuse(405, 'This method is not allowed here.');
      else void intake.admit(caller, (spool) => flowFilesOf(request, path, reading, spool));
    }

    const settings: ServerSettings = {
      ...values,
      host: values.host?.trim() || undefined,
      clientCertificates: CLIENT_CERTIFICATES[clients === 'AUTO' ? (tls?.options.ca ? 'REQUIRED' : 'NONE') : clients],
    };
    const servers = [await startServer(settings, context.log, (caller) => handle(caller, true))];
    const close = async (): Promise<void> => {
      intake.close();
      await Promise.all(servers.map((server) => server.close()));
    };
    try {
      const health: ServerSettings | undefined =
        healthPort === undefined ? undefined : { ...settings, port: healthPort, clientCertificates: 'none' };
      if (health) servers.push(await startServer(health, context.log, (caller) => handle(caller, false)));
    } catch (error) {
      await close();
      throw error;
    }
    return { poll: (to) => intake.poll(to.success), close };
  },
});
