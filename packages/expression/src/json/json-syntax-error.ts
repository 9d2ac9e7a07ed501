export class JsonSyntaxError extends Error {
  /** `data-loss` when more follows a complete document: NiFi would read the first and drop the rest. */
  readonly code: 'invalid-json' | 'data-loss';
  /** The index of the character in the text. */
  readonly position: number;
  readonly line: number;
  readonly column: number;

  constructor(problem: string, text: string, position: number, code: JsonSyntaxError['code'] = 'invalid-json') {
    let line = 1;
    let lineStart = 0;
    for (let end = text.indexOf('\n'); end >= 0 && end < position; end = text.indexOf('\n', lineStart)) {
      line++;
      lineStart = end + 1;
    }
    const column = position - lineStart + 1;
    super(`Invalid JSON at line ${line}, column ${column}: ${problem}.`);
    this.name = 'JsonSyntaxError';
    this.code = code;
    this.position = position;
    this.line = line;
    this.column = column;
  }
}
