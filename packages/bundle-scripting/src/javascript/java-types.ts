import { createHash, randomUUID } from 'node:crypto';
import { ambient } from '@headrace/expression';
import { charsetNamed } from '@headrace/java-compat';
import { Content, simpleName, UnsupportedError } from '@headrace/sdk';
import { JavaList, JavaMap } from './collections.ts';
import { BYTES_IN, MILLISECONDS_IN } from './context.ts';
import type { Callback } from './session.ts';
import {
  bufferOf,
  charsetOf,
  InputStream,
  Reader,
  Writer,
  type Bytes,
  type CharsetLike,
  type OutputStream,
} from './streams.ts';

/** A class whose instances are whatever `make` returns. It can be called with or without `new`. */
const constructing = <Parameters extends unknown[]>(make: (...parameters: Parameters) => object): unknown =>
  function (...parameters: Parameters) {
    return make(...parameters);
  };

const callbackType = (streams: number): unknown =>
  constructing((callback: Callback) => ({
    ...(typeof callback === 'function' ? { process: callback } : callback),
    streams,
  }));

const unwrapped = constructing((stream: object) => stream);
const failure = constructing((message: string, cause?: unknown) => new Error(message, { cause }));
const inputOf = (bytes: Bytes): InputStream => new InputStream(Content.from(Buffer.from(bytes)));
const textOf = (source: InputStream | Bytes, charset?: CharsetLike): string =>
  source instanceof InputStream ? source.rest().text(charsetOf(charset)) : charsetOf(charset).decode(bufferOf(source));

const STANDARD_CHARSETS = ['UTF-8', 'UTF-16', 'UTF-16BE', 'UTF-16LE', 'US-ASCII', 'ISO-8859-1'];

function messageDigest(algorithm: string): object {
  const fresh = (): ReturnType<typeof createHash> => createHash(algorithm.replace(/^SHA-(?=\d)/i, 'sha'));
  let hash = fresh();
  return {
    update: (bytes: Bytes) => void hash.update(bufferOf(bytes)),
    digest(bytes: Bytes = []) {
      const digest = hash.update(bufferOf(bytes)).digest();
      hash = fresh();
      return new Int8Array(digest);
    },
  };
}

/** The Java classes that scripts written for Nashorn commonly use, as far as they use them. */
const JAVA_TYPES: Readonly<Record<string, unknown>> = {
  'org.apache.nifi.processor.io.StreamCallback': callbackType(2),
  'org.apache.nifi.processor.io.InputStreamCallback': callbackType(1),
  'org.apache.nifi.processor.io.OutputStreamCallback': callbackType(1),
  'org.apache.nifi.processor.exception.ProcessException': failure,
  'org.apache.nifi.processor.DataUnit': BYTES_IN,
  'org.apache.nifi.components.state.Scope': { LOCAL: 'LOCAL', CLUSTER: 'CLUSTER' },
  'org.apache.nifi.controller.ControllerService': {},
  'org.apache.commons.io.IOUtils': {
    toString: textOf,
    toByteArray: (input: InputStream) => input.readAllBytes(),
    toInputStream: (text: string, charset?: CharsetLike) => inputOf(charsetOf(charset).encode(String(text))),
    readLines: (input: InputStream, charset?: CharsetLike) => new Reader(input, charset).lines(),
    copy: (input: InputStream, output: OutputStream) => input.transferTo(output),
    write: (data: string | Bytes, output: OutputStream, charset?: CharsetLike) =>
      output.write(typeof data === 'string' ? charsetOf(charset).encode(data) : data),
    closeQuietly() {},
  },
  'java.nio.charset.StandardCharsets': Object.fromEntries(
    STANDARD_CHARSETS.map((name) => [name.replaceAll('-', '_'), name]),
  ),
  'java.nio.charset.Charset': { forName: (name: string) => charsetNamed(name).name, defaultCharset: () => 'UTF-8' },
  'java.io.InputStreamReader': Reader,
  'java.io.OutputStreamWriter': Writer,
  'java.io.PrintWriter': constructing((output: OutputStream | Writer) =>
    output instanceof Writer ? output : new Writer(output),
  ),
  'java.io.BufferedReader': unwrapped,
  'java.io.BufferedWriter': unwrapped,
  'java.io.BufferedInputStream': unwrapped,
  'java.io.BufferedOutputStream': unwrapped,
  'java.io.ByteArrayInputStream': constructing(inputOf),
  'java.io.IOException': failure,
  'java.lang.Exception': failure,
  'java.lang.RuntimeException': failure,
  'java.lang.System': { currentTimeMillis: () => ambient.now(), getenv: (name: string) => process.env[name] ?? null },
  'java.security.MessageDigest': { getInstance: messageDigest },
  'java.util.ArrayList': JavaList,
  'java.util.HashMap': JavaMap,
  'java.util.LinkedHashMap': JavaMap,
  'java.util.UUID': { randomUUID: () => randomUUID() },
  'java.util.concurrent.TimeUnit': MILLISECONDS_IN,
  'java.util.Base64': {
    getEncoder: () => ({
      encodeToString: (bytes: Bytes) => bufferOf(bytes).toString('base64'),
      encode: (bytes: Bytes) => Buffer.from(bufferOf(bytes).toString('base64')),
    }),
    getDecoder: () => ({
      decode: (text: string | Bytes) => Buffer.from(typeof text === 'string' ? text : textOf(text), 'base64'),
    }),
  },
  'byte[]': Uint8Array,
};

const STRING = 'java.lang.String';

export function checkJavaType(name: string): void {
  if (name !== STRING && !Object.hasOwn(JAVA_TYPES, name))
    throw new UnsupportedError(
      `JavaScript runs without a JVM, and has no ${name}. Use JavaScript's own means, or Groovy.`,
    );
}

/** Nashorn's globals. `box` makes a String object of the script's own realm, which has `getBytes`. */
export function javaGlobals(box: (text: string) => object): Record<string, unknown> {
  const types = new Map(Object.entries(JAVA_TYPES)).set(
    STRING,
    constructing((source: string | Bytes, charset?: CharsetLike) =>
      box(typeof source === 'string' ? source : textOf(source, charset)),
    ),
  );
  const type = (name: string): unknown => (checkJavaType(name), types.get(name));
  const javaPackage = (prefix: string): object =>
    new Proxy(
      {},
      {
        get(_target, key) {
          if (typeof key !== 'string') return undefined;
          return /^[A-Z]/.test(key) ? type(prefix + key) : javaPackage(`${prefix}${key}.`);
        },
      },
    );
  const Java = {
    type,
    from: (items: Iterable<unknown>) => [...items],
    to: (items: number[], name?: string) => (name === 'byte[]' ? Buffer.from(items) : items),
    extend: (base: (methods: object) => object, methods?: object) =>
      constructing((own?: object) => base({ ...methods, ...own })),
  };
  // NiFi imports these for every script.
  const imported = [...types].filter(([name]) => name.startsWith('org.apache.nifi.processor.'));
  return {
    ...Object.fromEntries(imported.map(([name, value]) => [simpleName(name), value])),
    Java,
    Packages: javaPackage(''),
    java: javaPackage('java.'),
    org: javaPackage('org.'),
  };
}
