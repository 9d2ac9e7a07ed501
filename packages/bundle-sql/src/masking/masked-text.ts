import { charsetNamed, utf8, type Charset } from '@headrace/java-compat';
import { DataLossError, type Content, type ContentWriter } from '@headrace/sdk';
import { joinsWord } from './folding.ts';
import type { Passage } from './value-trie.ts';

const MARKED_CHARSETS = new Map([
  [0xfffe, 'UTF-16LE'],
  [0xfeff, 'UTF-16BE'],
]);

/** A byte order mark overrules the default. It is kept, as the first character. */
function charsetOf(content: Content, given: Charset): Charset {
  if (given !== utf8 || content.size < 2) return given;
  const marked = MARKED_CHARSETS.get(content.slice(0, 2).bytes().readUInt16BE());
  return marked ? charsetNamed(marked) : given;
}

/** One FlowFile's text on its way through: it is cut into passages, and put together again with tags for the matches. */
export class MaskedText {
  matchCount = 0;
  private readonly content: Content;
  private readonly charset: Charset;
  private readonly tag: string;
  private readonly out: ContentWriter;
  private readonly encode: ((text: string) => Buffer) | undefined;
  /** How far the last tag reaches into the next passage. */
  private covered = 0;

  constructor(content: Content, charset: Charset, tag: string, out: ContentWriter) {
    this.content = content;
    this.charset = charsetOf(content, charset);
    this.tag = tag;
    this.out = out;
    this.encode = this.charset === utf8 ? undefined : this.charset.encoder();
  }

  /** Each has at least `lookahead` code units after its end, unless the text ends. */
  *passages(lookahead: number): Generator<Passage, void> {
    const decoder = this.charset.decoder();
    let text = '';
    let followsWord = false;
    for (const chunk of this.content.chunks()) {
      let end = text.length - lookahead;
      if (end > 1) {
        if (text.codePointAt(end - 1)! > 0xffff) end--;
        yield { text, end, followsWord, matches: [] };
        followsWord = joinsWord(
          Array.from(text.slice(Math.max(end - 2, 0), end))
            .at(-1)!
            .codePointAt(0)!,
        );
        text = text.slice(end);
      }
      text += this.checked(decoder.write(chunk));
    }
    text += this.checked(decoder.end());
    yield { text, end: text.length, followsWord, matches: [] };
  }

  /** Call it for each passage in order. Matches that overlap get one tag, so that no part of either is left. */
  write({ text, end, matches }: Passage): void {
    let masked = '';
    let { covered } = this;
    for (const [from, to] of matches.sort((left, right) => left[0] - right[0])) {
      if (from >= covered) {
        masked += text.slice(covered, from) + this.tag;
        this.matchCount++;
      }
      covered = Math.max(covered, to);
    }
    masked += text.slice(covered, end);
    this.covered = Math.max(covered - end, 0);
    this.out.write(this.encode ? this.encode(masked) : masked);
  }

  finish(): Content {
    return this.matchCount === 0 ? this.content : this.out.finish();
  }

  /** UTF-16 without a mark is valid UTF-8, in which nothing would match. */
  private checked(text: string): string {
    if (!text.includes('\0')) return text;
    throw new DataLossError(
      `The content holds NUL characters, so it is not text in ${this.charset.name}. Set Character Set.`,
    );
  }
}
