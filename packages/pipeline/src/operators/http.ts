import { Message } from '@headrace/bundle-pipeline/elements';
import { address, dataSize, duration, integer, map, oneOf, record, required, text } from '../fields/index.ts';
import { Expression, literal } from '../literal.ts';
import { defineOperator } from '../operator.ts';
import { auth, hostOf, portOf, socketOptions, ssl, sslService } from './connection.ts';

export const HttpMethod = { POST: 'POST', PUT: 'PUT', PATCH: 'PATCH', DELETE: 'DELETE', GET: 'GET' } as const;
export const HttpProtocol = { HTTP_11: 'HTTP_11', HTTP_2: 'HTTP_2' } as const;

const [PATH, METHOD] = ['headrace.http.path', 'headrace.http.method'];

/** An element for the `http` sink that has a path and a method of its own. The path follows that of the address. */
export class HttpUpdateRequest<Body = unknown> extends Message<Body> {
  constructor(path: string, method: keyof typeof HttpMethod, body: Body, contentType?: string) {
    super(body, { [PATH]: path, [METHOD]: method, ...(contentType && { 'mime.type': contentType }) });
  }
}

const httpClient = record({
  address: required(address),
  minimalProtocol: oneOf(['HTTP_11', 'HTTP_2']),
  connectTimeout: duration,
  requestTimeout: duration,
  maxContentSize: dataSize,
  socket: socketOptions,
  socketOptions,
  auth,
  ssl,
});

export const httpSink = defineOperator(
  'sink',
  'http',
  { httpClient: required(httpClient), headers: map(text), concurrency: integer(1) },
  ({ httpClient: client, concurrency, headers = new Map<string, string>() }) => {
    const { scheme = client.ssl ? 'https' : 'http', host, port, path } = client.address;
    if (scheme !== 'http' && scheme !== 'https') throw new Error('the address must start with http:// or https://');
    const base = literal(`${scheme}://${host || 'localhost'}${port === undefined ? '' : `:${port}`}${path}`, true);
    // One slash always parts the two, so that an element cannot change the host.
    const ownPath = `\${${PATH}:replaceFirst('^/?', '${path.endsWith('/') ? '' : '/'}')}`;
    const socket = client.socketOptions ?? client.socket;
    const isContentType = ([name]: [string, string]): boolean => name.toLowerCase() === 'content-type';
    return {
      type: 'org.apache.nifi.processors.standard.InvokeHTTP',
      properties: {
        ...Object.fromEntries([...headers].filter((header) => !isContentType(header))),
        'HTTP Method': new Expression(`\${${METHOD}:replaceNull('POST')}`),
        'HTTP URL': new Expression(base + ownPath),
        'Request Content-Type': [...headers].find(isContentType)?.[1],
        'Connection Timeout': client.connectTimeout,
        'Request Timeout': client.requestTimeout,
        'Socket Read Timeout': client.requestTimeout,
        'Socket Write Timeout': client.requestTimeout,
        'Response Maximum Size': client.maxContentSize,
        'HTTP/2 Required': client.minimalProtocol === 'HTTP_2',
        'Socket Keep Alive': socket?.SO_KEEPALIVE,
        'Socket No Delay': socket?.TCP_NODELAY,
        'Concurrent Requests': concurrency,
        'Response Status Failure Enabled': true,
        'Response Body Ignored': true,
        // A redirected POST turns into a GET, which would count as delivered.
        'Response Redirects Enabled': 'False',
        'Request Username': client.auth?.username,
        'Request Password': client.auth?.password,
        'SSL Context Service': sslService(client.ssl),
      },
    };
  },
);

export const httpSource = defineOperator(
  'source',
  'http',
  { address: required(address), maxContentSize: dataSize, ssl },
  (values) => ({
    type: 'org.apache.nifi.processors.standard.ListenHTTP',
    properties: {
      'Listening Address': hostOf(values.address),
      'Listening Port': portOf(values.address),
      'Base Path': values.address.path.slice(1) || '*',
      'Maximum Request Size': values.maxContentSize,
      'SSL Context Service': sslService(values.ssl),
    },
  }),
);
