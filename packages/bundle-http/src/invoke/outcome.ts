import { randomUUID } from 'node:crypto';
import { charsetNamed, utf8, type Charset } from '@headrace/java-compat';
import { Content, describeError, errorCode, FlowFile, lazy, type Routes } from '@headrace/sdk';
import { describeStatus, isSuccess, type HttpResponse } from '../client/exchange.ts';
import { headerParameter, headerValue } from '../headers.ts';
import type { InvokeValues } from './properties.ts';

export const RELATIONSHIPS = ['Original', 'Response', 'Retry', 'No Retry', 'Failure'] as const;

export type InvokeRoutes = Routes<(typeof RELATIONSHIPS)[number]>;

export interface Answer {
  readonly method: string;
  readonly url: { readonly text: string; readonly parsed: URL };
  readonly response: HttpResponse;
  readonly milliseconds: number;
}

const STATUS_NAMES = ['status.code', 'status.message', 'request.url', 'request.duration', 'response.url', 'tx.id'].map(
  (name) => `invokehttp.${name}`,
);

/** Everything that can fail is done before anything is routed. */
export function routeAnswer(values: InvokeValues, input: FlowFile | undefined, answer: Answer, to: InvokeRoutes): void {
  const { response, url, milliseconds } = answer;
  const succeeded = isSuccess(response);
  const status = [response.status, response.message, url.text, milliseconds, response.url.href, lazy(randomUUID)];
  let request = input?.withValues(STATUS_NAMES, status);
  const output =
    values.alwaysResponds || (succeeded && !values.bodyAttribute)
      ? responseFile(values, request?.child() ?? FlowFile.create().withValues(STATUS_NAMES, status), answer)
      : undefined;
  if (request && (values.bodyAttribute || !succeeded) && !values.ignoresBody) {
    const name = values.bodyAttribute?.(request) ?? 'invokehttp.response.body';
    request = request.withValues([name], [textOf(response, values.bodyAttributeSize)]);
  }
  if (request && values.copiesHeaders)
    request = withHeaders(request, response, values.headerPrefix?.(request).trim() ?? '');

  if (output) to.Response(output);
  if (!request) return;
  if (succeeded) return to.Original(request);
  const cause = new Error(`${describeStatus(response)}.`);
  if (values.failsOnStatus) to.Failure.penalized(request, cause);
  else if (response.status >= 500 && response.status < 600) to.Retry.penalized(request, cause);
  else if (values.penalizesNoRetry) to['No Retry'].penalized(request, cause);
  else to['No Retry'](request, cause);
}

export function routeFailure(input: FlowFile, error: unknown, to: InvokeRoutes): void {
  const failed = input.withAttributes({
    'invokehttp.java.exception.class': javaClassOf(error),
    'invokehttp.java.exception.message': describeError(error),
  });
  to.Failure.penalized(failed, error);
}

function responseFile(values: InvokeValues, base: FlowFile, { method, url, response }: Answer): FlowFile {
  const changes: Record<string, string> = {};
  const filename =
    values.filename?.(base) ??
    (values.naming === 'URL_PATH' && method === 'GET' && url.parsed.pathname.replace(/\/$/, '').split('/').at(-1));
  const type = !values.ignoresBody && headerValue(response.headers, 'content-type');
  if (filename) changes.filename = filename;
  if (type) changes['mime.type'] = type;
  if (values.hostAttribute) changes[values.hostAttribute] = url.parsed.hostname;
  return withHeaders(base, response, '')
    .withAttributes(changes)
    .withContent(values.ignoresBody ? Content.empty : response.content);
}

/** A header that comes more than once makes one attribute, named as it was first spelled. */
function withHeaders(flowFile: FlowFile, { headers, serverName }: HttpResponse, prefix: string): FlowFile {
  const [keys, names, values]: [string[], string[], string[]] = [[], [], []];
  for (let index = 0; index < headers.length; index += 2) {
    const [name, value] = [headers[index]!, headers[index + 1]!];
    const key = name.toLowerCase();
    const earlier = keys.indexOf(key);
    if (earlier >= 0) {
      values[earlier] += `, ${value}`;
    } else {
      keys.push(key);
      names.push(prefix + name);
      values.push(value);
    }
  }
  if (serverName === undefined) return flowFile.withValues(names, values);
  return flowFile.withValues([...names, 'invokehttp.remote.dn'], [...values, serverName]);
}

/** A character that the limit cuts in two is left out. */
function textOf({ content, headers }: HttpResponse, limit: number): string {
  const decoder = charsetOf(headerValue(headers, 'content-type')).looseDecoder();
  return decoder.write(content.slice(0, limit).bytes()) + (content.size < limit ? decoder.end() : '');
}

function charsetOf(contentType: string | undefined): Charset {
  try {
    return charsetNamed(headerParameter(contentType, 'charset') ?? 'UTF-8');
  } catch {
    return utf8;
  }
}

/** Flows route on the names that these failures have in Java. */
const JAVA_CLASSES: readonly (readonly [RegExp, string])[] = [
  [/^ECONNREFUSED/, 'java.net.ConnectException'],
  [/^ENOTFOUND|^EAI_/, 'java.net.UnknownHostException'],
  [/^E(HOST|NET)UNREACH/, 'java.net.NoRouteToHostException'],
  [/TIMEOUT|TIMEDOUT/, 'java.net.SocketTimeoutException'],
  [/^ECONNRESET|^EPIPE/, 'java.net.SocketException'],
  [/ALTNAME/, 'javax.net.ssl.SSLPeerUnverifiedException'],
  [/CERT|SSL|TLS|SIGNATURE/, 'javax.net.ssl.SSLHandshakeException'],
];

function javaClassOf(error: unknown): string {
  const code = String(errorCode(error));
  const isArgument = error instanceof TypeError || (error as Error).cause instanceof TypeError;
  const otherwise = isArgument ? 'java.lang.IllegalArgumentException' : 'java.io.IOException';
  return JAVA_CLASSES.find(([codes]) => codes.test(code))?.[1] ?? otherwise;
}
