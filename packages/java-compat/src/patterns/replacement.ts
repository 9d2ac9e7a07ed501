import type { RegexMatch, Tree } from './tree.ts';

/** Gives the text to put in place of a match. Its result is used as it is. */
export type Replacer = (match: RegexMatch) => string;

/** `Matcher.quoteReplacement`. */
export const quoteReplacement = (text: string): string => text.replace(/[\\$]/g, '\\$&');

export function compileReplacement(replacement: string, { groupCount, groupNames }: Tree): Replacer {
  const invalid = (reason: string): Error => new SyntaxError(`The replacement "${replacement}" is invalid: ${reason}.`);
  const groups: number[] = [];
  const texts = [''];
  for (const [token, escaped, digits = '', name] of replacement.matchAll(
    /\\([^])|\$(?:(\d+)|\{(\w+)\})|[^\\$]+|[^]/g,
  )) {
    if (token === '$' || token === '\\') throw invalid(`write \\${token} for the character ${token}`);
    if (!token.startsWith('$')) {
      texts[groups.length] += escaped ?? token;
      continue;
    }
    // As many digits as still name a group.
    let length = 1;
    while (length < digits.length && Number(digits.slice(0, length + 1)) <= groupCount) length++;
    const group = name === undefined ? Number(digits.slice(0, length)) : groupNames.get(name);
    if (group === undefined || group > groupCount)
      throw invalid(`the regular expression has no group ${name ?? group}`);
    groups.push(group);
    texts.push(digits.slice(length));
  }
  return (match) => {
    let result = texts[0]!;
    for (let index = 0; index < groups.length; index++) result += (match[groups[index]!] ?? '') + texts[index + 1]!;
    return result;
  };
}
