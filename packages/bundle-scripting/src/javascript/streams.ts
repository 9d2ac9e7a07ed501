import { charsetNamed, utf8, type Charset } from '@headrace/java-compat';
import { Content, type ContentWriter } from '@headrace/sdk';
import { JavaList } from './collections.ts';

export type CharsetLike = Charset | string | undefined;
export type Bytes = Uint8Array | readonly number[];

export const charsetOf = (charset: CharsetLike): Charset =>
  typeof charset === 'string' ? charsetNamed(charset) : (charset ?? utf8);

export const bufferOf = (bytes: Bytes): Buffer => (Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes));

const NO_BYTES: Buffer = Buffer.alloc(0);

export class InputStream {
  readonly #chunks: Iterator<Buffer, void>;
  readonly #content: Content;
  #chunk = NO_BYTES;
  #offset = 0;
  #position = 0;

  constructor(content: Content) {
    this.#content = content;
    this.#chunks = content.chunks();
  }

  /** At most `limit` bytes; none at the end. */
  nextBytes(limit = Infinity): Buffer {
    if (this.available() === 0) return NO_BYTES;
    if (this.#offset === this.#chunk.length) [this.#chunk, this.#offset] = [this.#chunks.next().value!, 0];
    const bytes = this.#chunk.subarray(this.#offset, this.#offset + limit);
    this.#offset += bytes.length;
    this.#position += bytes.length;
    return bytes;
  }

  /** All that is unread, without a copy. */
  rest(): Content {
    const rest = this.#position === 0 ? this.#content : this.#content.slice(this.#position);
    this.#position = this.#content.size;
    return rest;
  }

  read(target?: Uint8Array, offset = 0, length = (target?.length ?? 1) - offset): number {
    if (this.available() === 0) return -1;
    const bytes = this.nextBytes(length);
    target?.set(bytes, offset);
    return target ? bytes.length : bytes[0]!;
  }

  readAllBytes(): Buffer {
    return Buffer.from(this.rest().bytes());
  }

  transferTo(output: OutputStream): number {
    const rest = this.rest();
    output.write(rest);
    return rest.size;
  }

  available(): number {
    return this.#content.size - this.#position;
  }

  close(): void {}
}

export class OutputStream {
  readonly #writer: ContentWriter;

  constructor(writer: ContentWriter) {
    this.#writer = writer;
  }

  write(data: Bytes | string | number | Content, offset = 0, length?: number): void {
    if (typeof data === 'number') return this.#writer.writeByte(data & 0xff);
    if (typeof data === 'string' || data instanceof Content) return this.#writer.write(data);
    this.#writer.writeBytes(bufferOf(data).subarray(offset, length === undefined ? undefined : offset + length));
  }

  flush(): void {}

  close(): void {}
}

/** `InputStreamReader` and `BufferedReader` in one. */
export class Reader {
  readonly #input: InputStream;
  readonly #decoder: ReturnType<Charset['decoder']>;
  readonly #lineEnd = /\r\n|\n|\r(?=[^])/g;
  #text = '';
  #start = 0;
  #hasEnded = false;

  constructor(input: InputStream, charset?: CharsetLike) {
    this.#input = input;
    this.#decoder = charsetOf(charset).decoder();
  }

  readLine(): string | null {
    for (;;) {
      this.#lineEnd.lastIndex = this.#start;
      const end = this.#lineEnd.exec(this.#text);
      const line = this.#text.slice(this.#start, end?.index);
      this.#start = end ? this.#lineEnd.lastIndex : this.#text.length;
      if (end) return line;
      if (this.#hasEnded) return line === '' ? null : line.replace(/\r$/, '');
      const bytes = this.#input.nextBytes();
      this.#hasEnded = bytes.length === 0;
      [this.#text, this.#start] = [line + (this.#hasEnded ? this.#decoder.end() : this.#decoder.write(bytes)), 0];
    }
  }

  lines(): JavaList<string> {
    const lines = new JavaList<string>();
    for (let line = this.readLine(); line !== null; line = this.readLine()) lines.push(line);
    return lines;
  }

  close(): void {}
}

/** `OutputStreamWriter`, `BufferedWriter` and `PrintWriter` in one. */
export class Writer {
  readonly #output: OutputStream;
  readonly #encode: (text: string) => Buffer;

  constructor(output: OutputStream, charset?: CharsetLike) {
    this.#output = output;
    this.#encode = charsetOf(charset).encoder();
  }

  write(text: string): this {
    this.#output.write(this.#encode(String(text)));
    return this;
  }

  append(text: string): this {
    return this.write(text);
  }

  print(text: string): void {
    this.write(text);
  }

  println(text = ''): void {
    this.write(`${text}\n`);
  }

  newLine(): void {
    this.println();
  }

  flush(): void {}

  close(): void {}
}
