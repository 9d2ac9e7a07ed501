import { leaveToEngine } from './expression.ts';

const NAME = String.raw`[A-Za-z_][\w.-]*`;
/** A literal has nothing that XQuery would replace, and a number does not run into a name. */
const TOKEN = new RegExp(
  String.raw`[ \t\r\n]*('[^'&\r]*'|"[^"&\r]*"|\d{1,15}(?:\.\d{1,15})?(?![\w.])|\$${NAME}|(?:${NAME}|\*)(?:::|:(?:${NAME}|\*))?|\/\/|\.\.|[!<>]=|[-+=<>|/@.,;()[\]]|$)`,
  'gy',
);

/** Spacing that the engine's parser refuses. */
const ODD_SPACING = /(?:text|node)(?:\s+\(|\(\s)|for\$/;

export class Tokens {
  private readonly tokens: readonly RegExpExecArray[];
  private at = 0;

  constructor(text: string) {
    this.tokens = [...text.matchAll(TOKEN)];
    if (this.tokens.at(-1)?.[1] !== '' || ODD_SPACING.test(text)) leaveToEngine();
  }

  /** Empty at the end. */
  peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.[1] ?? '';
  }

  take(shape = /./): string {
    return shape.test(this.peek()) ? this.tokens[this.at++]![1]! : leaveToEngine();
  }

  /** The engine's parser may refuse a word such as `or` unless there is space on both sides. */
  takeOperator(): string {
    const isSpaced = this.tokens.slice(this.at, this.at + 2).every(([written, token]) => written !== token);
    return this.take(isSpaced ? /./ : /^\W/);
  }

  /** Moves past these tokens if they all come next. */
  skip(...tokens: string[]): boolean {
    const areNext = tokens.every((token, ahead) => this.peek(ahead) === token);
    if (areNext) this.at += tokens.length;
    return areNext;
  }

  expect(...tokens: string[]): void {
    if (!this.skip(...tokens)) leaveToEngine();
  }
}
