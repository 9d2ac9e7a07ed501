import { utf8, type Charset } from '@headrace/java-compat';
import type { Content, ContentWriter } from '@headrace/sdk';

const FLUSH_LENGTH = 16 * 1024;

/** Encodes many small pieces of text in few calls. Throws a data-loss error if the charset cannot hold them. */
export class TextWriter {
  private readonly writer: ContentWriter;
  private readonly encode: (text: string) => Buffer;
  private readonly isUtf8: boolean;
  private pending = '';

  constructor(writer: ContentWriter, charset: Charset) {
    this.writer = writer;
    this.encode = charset.encoder();
    this.isUtf8 = charset === utf8;
  }

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= FLUSH_LENGTH) this.flush();
  }

  finish(): Content {
    this.flush();
    return this.writer.finish();
  }

  private flush(): void {
    if (this.isUtf8 && this.pending.isWellFormed()) this.writer.writeText(this.pending);
    else this.writer.writeBytes(this.encode(this.pending));
    this.pending = '';
  }
}
