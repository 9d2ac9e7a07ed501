import type { Charset } from '@headrace/java-compat';
import { Content, type ProcessorContext } from '@headrace/sdk';
import { checkLengths, lineBatches, splitLines } from './decoding.ts';
import { TextWriter } from './text-writer.ts';

export type Edit = (text: string) => string;

type Selection = (isFirst: boolean, isLast: boolean) => boolean;

const SELECTIONS = {
  All: () => true,
  'First-Line': (isFirst) => isFirst,
  'Last-Line': (_, isLast) => isLast,
  'Except-First-Line': (isFirst) => !isFirst,
  'Except-Last-Line': (_, isLast) => !isLast,
} satisfies Record<string, Selection>;

export type LineChoice = keyof typeof SELECTIONS;

export const LINE_CHOICES = Object.keys(SELECTIONS) as LineChoice[];

/** NiFi starts with a buffer of this size, whatever the maximum. */
const ALWAYS_ALLOWED_LENGTH = 8192;

/** Edits the chosen lines of content, each with its ending. */
export class LineEditor {
  private readonly selects: Selection;
  private readonly charset: Charset;
  private readonly longest: number;

  constructor(choice: LineChoice, charset: Charset, maxBufferSize: number) {
    this.selects = SELECTIONS[choice];
    this.charset = charset;
    this.longest = Math.max(maxBufferSize, ALWAYS_ALLOWED_LENGTH);
  }

  inMemory(content: Content, edit: Edit): Content {
    const lines = splitLines(content.text(this.charset));
    checkLengths(lines, this.longest);
    return Content.fromText(this.edited(lines, edit, true, true), this.charset);
  }

  *streamed(content: Content, edit: Edit, context: ProcessorContext): Generator<void, Content> {
    const writer = new TextWriter(context.newContent(), this.charset);
    let isFirst = true;
    for (const { lines, isLast } of lineBatches(content, this.charset.decoder(), this.longest)) {
      writer.write(this.edited(lines, edit, isFirst, isLast));
      isFirst &&= lines.length === 0;
      yield;
    }
    return writer.finish();
  }

  private edited(lines: readonly string[], edit: Edit, hasFirst: boolean, hasLast: boolean): string {
    let text = '';
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index]!;
      text += this.selects(hasFirst && index === 0, hasLast && index === lines.length - 1) ? edit(line) : line;
    }
    return text;
  }
}
