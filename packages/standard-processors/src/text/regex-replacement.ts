import type { Evaluation } from '@headrace/expression';
import { quoteRegex, type JavaRegex, type RegexMatch, type Replacer } from '@headrace/java-compat';
import type { FlowFile, PerFlowFile } from '@headrace/sdk';

/** Makes what an expression gives in a regular expression stand for itself. */
export const QUOTED: Evaluation = { decorate: quoteRegex };

/** Marks the place of an expression's result, which is data, and so is kept away from the replacement syntax. */
const RESULT = '\0\x01result\x01';

/** A dollar sign before a number that no group has is text, unless it comes first. */
export function escapeUnknownGroups(replacement: string, { groupCount }: JavaRegex): string {
  return replacement.replace(/(?<=[^\\])\$([1-9])/g, (reference, digit) =>
    Number(digit) > groupCount ? `\\${reference}` : reference,
  );
}

/** Gives the pieces around the results. */
function compilePieces(outline: string, regex: JavaRegex): Replacer[] {
  // In NiFi, one dollar sign that refers to no group turns off the syntax of the whole value.
  if (/\$\D/.test(outline)) return outline.split(RESULT).map((piece) => () => piece);
  const escaped = regex.groupCount > 0 ? escapeUnknownGroups(outline, regex) : outline;
  return escaped.split(RESULT).map((piece, index, { length }) => {
    // A backslash before a result would escape its first character, and has nothing left to do.
    return regex.replacer(index < length - 1 ? piece.replace(/\\([^]|$)/g, (escape, next) => next && escape) : piece);
  });
}

/** ReplaceText's replacement: Java's syntax, around expressions that see the groups as `$1`, `$2` and so on. */
export class RegexReplacement {
  private readonly value: PerFlowFile<string>;
  private compiled: { outline: string; regex: JavaRegex; pieces: Replacer[] } | undefined = undefined;
  private match: RegexMatch | undefined = undefined;
  private results: string[] = [];
  private readonly evaluation: Evaluation = {
    variable: (name) => (name.startsWith('$') ? this.match![name.slice(1) as `${number}`] : undefined),
    decorate: (result) => {
      this.results.push(result);
      return RESULT;
    },
  };

  constructor(value: PerFlowFile<string>) {
    this.value = value;
  }

  for(flowFile: FlowFile, regex: JavaRegex): Replacer {
    const { value } = this;
    if (value.isConstant) return (match) => this.pieces(value(), regex)[0]!(match);
    return (match) => {
      this.match = match;
      this.results = [];
      const pieces = this.pieces(value(flowFile, this.evaluation), regex);
      let text = pieces[0]!(match);
      for (let index = 1; index < pieces.length; index++) text += this.results[index - 1]! + pieces[index]!(match);
      return text;
    };
  }

  private pieces(outline: string, regex: JavaRegex): Replacer[] {
    if (this.compiled?.outline !== outline || this.compiled.regex !== regex)
      this.compiled = { outline, regex, pieces: compilePieces(outline, regex) };
    return this.compiled.pieces;
  }
}
