import { compileRegex } from '@headrace/java-compat';
import { excerpt } from '@headrace/records';
import { QueryError } from '../errors.ts';

export type Matcher = (text: string) => boolean;

/** The pattern's characters, each with whether it was escaped. */
function* charactersOf(pattern: string, escape: string | undefined): Generator<[string, boolean], void> {
  if (escape !== undefined && escape.length !== 1)
    throw new QueryError(`ESCAPE takes one character, not ${excerpt(escape)}.`);
  let isEscaped = false;
  for (const character of pattern) {
    const escapes: boolean = !isEscaped && character === escape;
    if (!escapes) yield [character, isEscaped];
    isEscaped = escapes;
  }
  if (isEscaped) throw new QueryError(`The pattern ${excerpt(pattern)} ends with its escape character.`);
}

const quoted = (character: string): string => character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');

/** Each part between two `%` is looked for once, so that no pattern takes more than quadratic time. */
export function likeMatcher(pattern: string, escape?: string): Matcher {
  const parts = [''];
  for (const [character, isEscaped] of charactersOf(pattern, escape)) {
    if (character === '%' && !isEscaped) parts.push('');
    else parts[parts.length - 1] += character === '_' && !isEscaped ? '.' : quoted(character);
  }
  const searches = parts.flatMap((part, index) =>
    part === '' && parts.length > 1
      ? []
      : new RegExp(index === parts.length - 1 ? `${part}$` : part, index === 0 ? 'suy' : 'sug'),
  );
  return (text) => {
    let at = 0;
    for (const search of searches) {
      search.lastIndex = at;
      if (!search.test(text)) return false;
      at = search.lastIndex;
    }
    return true;
  };
}

const CLASSES: Readonly<Record<string, string>> = {
  ALPHA: 'a-zA-Z',
  UPPER: 'A-Z',
  LOWER: 'a-z',
  DIGIT: '0-9',
  ALNUM: 'a-zA-Z0-9',
  SPACE: ' ',
  WHITESPACE: '\\s',
};

export function similarMatcher(pattern: string, escape?: string): Matcher {
  let source = '';
  let depth = 0;
  for (const [character, isEscaped] of charactersOf(pattern, escape)) {
    if (isEscaped || '\\$.'.includes(character)) source += quoted(character);
    else if (depth === 0 && (character === '%' || character === '_')) source += character === '%' ? '.*' : '.';
    else source += character;
    if (!isEscaped) depth += Number(character === '[') - Number(character === ']');
  }
  const expanded = source.replace(/\[:(\w+):]/g, (all, name: string) => CLASSES[name.toUpperCase()] ?? all);
  const regex = compileRegex(`(?s)${expanded}`);
  return (text) => regex.matches(text);
}
