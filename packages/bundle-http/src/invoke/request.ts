import { randomUUID } from 'node:crypto';
import { createGzip } from 'node:zlib';
import { Content, type FlowFile, type Transaction } from '@headrace/sdk';
import { writeFlowFileStream } from '@headrace/sdk/archives';
import type { HttpRequest } from '../client/exchange.ts';
import { checkHeader, headerValue, isFramingHeader, withoutHeaders } from '../headers.ts';
import { FORM_FIELD, type InvokeValues } from './properties.ts';

const UNSENT_ATTRIBUTES =
  /^(?:path|headrace\..*|invokehttp\.(?:status\.(?:code|message)|response\.(?:body|url)|request\.url|tx\.id|remote\.dn|java\.exception\.(?:class|message)))$/;

export const takesBody = (method: string): boolean => method === 'POST' || method === 'PUT' || method === 'PATCH';

const formText = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;

let date = { second: 0, text: '' };

function httpDate(): string {
  const second = Math.floor(Date.now() / 1000);
  if (second !== date.second) date = { second, text: new Date(second * 1000).toUTCString() };
  return date.text;
}

interface Body {
  readonly content: Content;
  readonly type: string | undefined;
}

function packaged(flowFile: FlowFile, transaction: Transaction): Body {
  const writer = transaction.newContent();
  writeFlowFileStream(writer, flowFile, 3);
  return { content: writer.finish(), type: 'application/flowfile-v3' };
}

/** Turns a FlowFile, or none in a source, into a request. */
export class RequestBuilder {
  private readonly values: InvokeValues;
  private readonly headers;
  private readonly fields;

  constructor(values: InvokeValues) {
    this.values = values;
    this.headers = [...values.dynamic].filter(([name]) => !name.startsWith(FORM_FIELD) && !isFramingHeader(name));
    this.fields = [...values.dynamic].filter(([name]) => name.startsWith(FORM_FIELD));
  }

  /** Makes a promise only to compress. */
  build(
    method: string,
    url: URL,
    flowFile: FlowFile | undefined,
    transaction: Transaction,
    keep: number,
  ): HttpRequest | Promise<HttpRequest> {
    const { values } = this;
    let headers = this.headersFor(flowFile);
    if (!flowFile || !takesBody(method)) return { method, url, headers, transaction, keep };

    const givenType = headerValue(headers, 'content-type');
    const { content, type } = values.packages ? packaged(flowFile, transaction) : this.bodyFor(flowFile, givenType);
    if (type !== undefined) {
      if (givenType !== undefined) headers = withoutHeaders(headers, (name) => name === 'content-type');
      checkHeader('Content-Type', type);
      headers.push('Content-Type', type);
    }
    const request = { method, url, headers, transaction, keep, body: content, chunked: values.chunked };
    if (values.encoding === 'DISABLED') return request;
    headers.push('Content-Encoding', 'gzip');
    const compressed = transaction.newContent().finishWith(content.stream().compose(createGzip()));
    return compressed.then((body) => ({ ...request, body }));
  }

  private headersFor(flowFile: FlowFile | undefined): string[] {
    const { userAgent, sendsDate, headerAttributes } = this.values;
    const headers: string[] = [];
    const add = (name: string, value: string): void => {
      checkHeader(name, value);
      headers.push(name, value.trim());
    };
    for (const [name, value] of this.headers) add(name, value(flowFile));
    if (flowFile && headerAttributes) {
      for (const name of flowFile.attributeNames()) {
        if (!headerAttributes.matches(name) || UNSENT_ATTRIBUTES.test(name) || isFramingHeader(name)) continue;
        add(name.trim(), flowFile.attribute(name)!.trim());
      }
    }
    if (headerValue(headers, 'user-agent') === undefined) add('User-Agent', userAgent?.(flowFile) ?? '');
    if (sendsDate && headerValue(headers, 'date') === undefined) headers.push('Date', httpDate());
    return headers;
  }

  private bodyFor(flowFile: FlowFile, givenType: string | undefined): Body {
    const { contentType, formName, formFilename, sendsBody } = this.values;
    const type = contentType(flowFile).trim() || (givenType ?? 'application/octet-stream');
    const name = formName?.(flowFile) ?? '';
    if (this.fields.length === 0 && name === '') {
      return sendsBody ? { content: flowFile.content, type } : { content: Content.empty, type: undefined };
    }
    const boundary = randomUUID();
    const part = (field: string, more: string, content: Content): Content[] => [
      Content.from(`--${boundary}\r\nContent-Disposition: form-data; name=${formText(field)}${more}\r\n\r\n`),
      content,
      Content.from('\r\n'),
    ];
    const parts = this.fields.flatMap(([key, value]) =>
      part(key.slice(FORM_FIELD.length), '', Content.from(value(flowFile))),
    );
    if (sendsBody) {
      checkHeader('Content-Type', type);
      const filename = formFilename ? `; filename=${formText(flowFile.attribute('filename') ?? '')}` : '';
      parts.push(...part(name, `${filename}\r\nContent-Type: ${type}`, flowFile.content));
    }
    return {
      content: Content.concat([...parts, Content.from(`--${boundary}--\r\n`)]),
      type: `multipart/form-data; boundary=${boundary}`,
    };
  }
}
