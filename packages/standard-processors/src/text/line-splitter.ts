import { Content } from '@headrace/sdk';
import { LineScanner } from './line-scanner.ts';

export interface SplitRules {
  /** 0 for any number. */
  readonly linesPerSplit: number;
  readonly maxSize: number;
  readonly headerLines: number;
  readonly headerMarker: Buffer | undefined;
  readonly trimNewlines: boolean;
}

/** Cuts content where NiFi does, oddities included, except that it never drops a byte that is not a line ending. */
export class LineSplitter {
  /** How many lines of the latest split are not empty, apart from the header. */
  lineCount = 0;
  private readonly rules: SplitRules;
  private readonly lines: LineScanner;
  private header: Content | undefined = undefined;
  private headerSize = 0;
  /** The header without its last line ending, which stands in for a split with no text. */
  private bareHeader = Content.empty;
  /** The scanner's line was read, but belongs to the next split. */
  private isLineHeld = false;

  /** Throws if the content lacks the header that the rules describe. */
  constructor(content: Content, rules: SplitRules) {
    this.rules = rules;
    this.lines = new LineScanner(content);
    if (rules.headerLines > 0 || rules.headerMarker) this.readHeader();
    if (this.isLineHeld && !this.header) {
      this.lines = new LineScanner(content);
      this.isLineHeld = false;
    }
  }

  /** The one split of content that ends with its header. */
  headerAlone(): Content | undefined {
    return this.header && this.bareHeader;
  }

  next(): Content | undefined {
    const { lines, header } = this;
    for (;;) {
      const start = this.isLineHeld ? lines.start : lines.end;
      const end = this.gather(start);
      if (end === undefined) return undefined;
      if (end > start) return header ? Content.concat([header, lines.slice(start, end)]) : lines.slice(start, end);
      if (header) return this.bareHeader;
    }
  }

  private readHeader(): void {
    const { lines, rules } = this;
    const marker = rules.headerLines > 0 ? undefined : rules.headerMarker;
    let count = 0;
    let textEnd = 0;
    let lastEnding = 0;
    while ((marker || count < rules.headerLines) && lines.advance()) {
      lastEnding = lines.endingLength;
      this.isLineHeld =
        marker?.equals(lines.slice(lines.start, Math.min(lines.end, lines.start + marker.length)).bytes()) === false;
      if (this.isLineHeld) break;
      if (lines.end > rules.maxSize)
        throw new Error(`The header alone is larger than the Maximum Fragment Size of ${rules.maxSize} bytes.`);
      this.headerSize = lines.end;
      textEnd = lines.end - lastEnding;
      count++;
    }
    if (count === 0) return;
    if (count < rules.headerLines)
      throw new Error(`The Header Line Count is ${rules.headerLines}, but the content has only ${count}.`);
    this.header = lines.slice(0, this.headerSize);
    this.bareHeader = lines.slice(0, Math.max(textEnd, this.headerSize - lastEnding));
  }

  /** Reads the lines of one split, and returns where it ends once trimmed. */
  private gather(start: number): number | undefined {
    const { lines, rules } = this;
    const limit = start + rules.maxSize - this.headerSize;
    let end = lines.end;
    let textEnd = this.isLineHeld ? end - lines.endingLength : start;
    let taken = this.isLineHeld ? 1 : 0;
    let filledEnd = end;
    let lastEnding = 0;
    this.lineCount = taken;
    this.isLineHeld = false;
    // A held line is never a split's only one, if another fits.
    while (lines.advance()) {
      lastEnding = lines.endingLength;
      const overflows = lines.end > limit;
      this.isLineHeld = overflows && taken > 0;
      if (this.isLineHeld) break;
      end = lines.end;
      taken++;
      if (overflows || end - lines.start > lastEnding) {
        this.lineCount++;
        filledEnd = end;
        textEnd = end - lastEnding;
      }
      if (overflows || (rules.linesPerSplit > 0 && taken >= rules.linesPerSplit)) break;
    }
    if (taken === 0) return undefined;
    return rules.trimNewlines ? Math.max(textEnd, filledEnd - lastEnding) : end;
  }
}
