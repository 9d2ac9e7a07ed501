import { shorthandSet } from './named-sets.ts';
import type { RegexFlags } from './flags.ts';
import type { Anchor } from './tree.ts';

const { raw } = String;

const anchor = (source: string): Anchor => ({ kind: 'anchor', source });

export const textStart: Anchor = anchor('^');
export const textEnd: Anchor = anchor('$');

/** Never between CR and LF, and not after a last line terminator. */
export function lineStart({ unixLines }: RegexFlags): Anchor {
  return anchor(unixLines ? raw`(?<![^\n])(?!$)` : raw`(?<![^\n\r\x85\u2028\u2029])(?!$|(?<=\r)\n)`);
}

const terminator = ({ unixLines }: RegexFlags): string =>
  unixLines ? raw`\n` : raw`\r\n|[\r\x85\u2028\u2029]|\n(?<!\r\n)`;

export const lineEnd = (flags: RegexFlags): Anchor => anchor(`(?=$|${terminator(flags)})`);

export const lastLineEnd = (flags: RegexFlags): Anchor => anchor(`(?=$|(?:${terminator(flags)})$)`);

/** Java counts a combining mark as part of a word if it stands on a letter or digit, of any script. */
export function wordBoundary(flags: RegexFlags, negated: boolean): Anchor {
  const word = shorthandSet('w', flags)!.source;
  const left = raw`${word}|[\p{L}\p{Nd}]\p{Mn}+`;
  const right = raw`${word}|\p{Mn}(?<=[\p{L}\p{Nd}]\p{Mn}+)`;
  const [inWord, outside] = negated ? ['=', '!'] : ['!', '='];
  const around = (before: string, after: string): string =>
    `(?:(?<=${before})(?${inWord}${after})|(?<!${before})(?${outside}${after}))`;
  const latin1Word = raw`[\w\xaa\xb5\xba\xc0-\xd6\xd8-\xf6\xf8-\xff]`;
  const native = negated ? raw`\B` : raw`\b`;
  return {
    ...anchor(around(left, right)),
    latin1: flags.unicodeCharacterClass ? around(latin1Word, latin1Word) : native,
  };
}
