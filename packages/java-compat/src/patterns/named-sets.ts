import { complement, setOf, type CharSet } from './char-sets.ts';
import type { RegexFlags } from './flags.ts';

const { raw } = String;

const unicodeWord = raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;
const invisible = raw`\p{Z}\p{Cc}\p{Cs}\p{Cn}`;
const ignorable = raw`\x00-\x08\x0e-\x1b\x7f-\x9f\p{Cf}`;

/** Each POSIX class for ASCII, and for Unicode. A leading `^` negates. */
const posixClasses = new Map([
  ['Lower', ['a-z', raw`\p{Lowercase}`]],
  ['Upper', ['A-Z', raw`\p{Uppercase}`]],
  ['Alpha', ['a-zA-Z', raw`\p{Alphabetic}`]],
  ['Digit', ['0-9', raw`\p{Nd}`]],
  ['Alnum', ['a-zA-Z0-9', raw`\p{Alphabetic}\p{Nd}`]],
  ['Punct', [raw`\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e`, raw`\p{P}`]],
  ['Graph', [raw`\x21-\x7e`, `^${invisible}`]],
  ['Print', [raw`\x20-\x7e`, raw`^\p{Zl}\p{Zp}\p{Cc}\p{Cs}\p{Cn}`]],
  ['Blank', [raw`\x20\t`, raw`\p{Zs}\t`]],
  ['Cntrl', [raw`\x00-\x1f\x7f`, raw`\p{Cc}`]],
  ['XDigit', ['0-9a-fA-F', raw`\p{Nd}\p{Hex_Digit}`]],
  ['Space', [raw`\x20\t-\r`, raw`\p{White_Space}`]],
]);

/** By their names in capitals, without underscores. They are written with `Is`. */
const binaryProperties = new Map([
  ...[...posixClasses].map(([name, items]): [string, string] => [name.toUpperCase(), items[1]!]),
  ...'Alphabetic Assigned Control Emoji Emoji_Presentation Emoji_Modifier Emoji_Modifier_Base Emoji_Component Extended_Pictographic Ideographic Join_Control Letter Lowercase Uppercase Noncharacter_Code_Point Punctuation White_Space'
    .split(' ')
    .map((name): [string, string] => [name.replaceAll('_', '').toUpperCase(), `\\p{${name}}`]),
  ['HEXDIGIT', raw`\p{Nd}\p{Hex_Digit}`],
  ['TITLECASE', raw`\p{Lt}`],
  ['WORD', unicodeWord],
]);

const javaClasses = new Map([
  ['ASCII', raw`\x00-\x7f`],
  ['L1', raw`\x00-\xff`],
  ['LD', raw`\p{L}\p{Nd}`],
  ['all', raw`\s\S`],
  ['javaLowerCase', raw`\p{Lowercase}`],
  ['javaUpperCase', raw`\p{Uppercase}`],
  ['javaTitleCase', raw`\p{Lt}`],
  ['javaAlphabetic', raw`\p{Alphabetic}`],
  ['javaIdeographic', raw`\p{Ideographic}`],
  ['javaDigit', raw`\p{Nd}`],
  ['javaDefined', raw`\p{Assigned}`],
  ['javaLetter', raw`\p{L}`],
  ['javaLetterOrDigit', raw`\p{L}\p{Nd}`],
  ['javaJavaIdentifierStart', raw`\p{L}\p{Nl}\p{Sc}\p{Pc}`],
  ['javaJavaIdentifierPart', raw`\p{L}\p{Nl}\p{Sc}\p{Pc}\p{Nd}\p{Mc}\p{Mn}${ignorable}`],
  ['javaIdentifierIgnorable', ignorable],
  ['javaSpaceChar', raw`\p{Z}`],
  ['javaWhitespace', raw`\t-\r\x1c-\x20\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000`],
  ['javaISOControl', raw`\p{Cc}`],
  ['javaMirrored', raw`\p{Bidi_Mirrored}`],
]);

/** JavaScript knows no Unicode blocks. These are the ones in common use. */
const blocks = new Map([
  ['BASICLATIN', raw`\x00-\x7f`],
  ['LATIN1SUPPLEMENT', raw`\x80-\xff`],
  ['LATINEXTENDEDA', raw`\u0100-\u017f`],
  ['LATINEXTENDEDB', raw`\u0180-\u024f`],
  ['COMBININGDIACRITICALMARKS', raw`\u0300-\u036f`],
  ['GREEK', raw`\u0370-\u03ff`],
  ['CYRILLIC', raw`\u0400-\u04ff`],
  ['HEBREW', raw`\u0590-\u05ff`],
  ['ARABIC', raw`\u0600-\u06ff`],
  ['DEVANAGARI', raw`\u0900-\u097f`],
  ['THAI', raw`\u0e00-\u0e7f`],
  ['GENERALPUNCTUATION', raw`\u2000-\u206f`],
  ['CURRENCYSYMBOLS', raw`\u20a0-\u20cf`],
  ['CJKSYMBOLSANDPUNCTUATION', raw`\u3000-\u303f`],
  ['HIRAGANA', raw`\u3040-\u309f`],
  ['KATAKANA', raw`\u30a0-\u30ff`],
  ['CJKUNIFIEDIDEOGRAPHS', raw`\u4e00-\u9fff`],
  ['HANGULSYLLABLES', raw`\uac00-\ud7af`],
  ['HALFWIDTHANDFULLWIDTHFORMS', raw`\uff00-\uffef`],
  ['EMOTICONS', raw`\u{1f600}-\u{1f64f}`],
]);

const looseName = (name: string): string => name.replace(/[ _-]/g, '').toUpperCase();

function category(name: string): string | undefined {
  const isCategory = /^(?:L[ultmoC]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cfson]?)$/.test(name);
  return isCategory ? `\\p{${name}}` : (javaClasses.get(name) ?? posixClasses.get(name)?.[0]);
}

function script(name: string): string | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  const items = `\\p{Script=${name.toLowerCase().replace(/(?<=^|_)./g, (initial) => initial.toUpperCase())}}`;
  try {
    new RegExp(items, 'u');
    return items;
  } catch {
    return undefined;
  }
}

function propertyItems(name: string, flags: RegexFlags): string | undefined {
  const [, key, value = name] = /^(\w+=|I[ns])(.*)$/.exec(name) ?? [];
  switch (key?.toLowerCase()) {
    case 'in':
    case 'blk=':
    case 'block=':
      return blocks.get(looseName(value));
    case 'sc=':
    case 'script=':
      return script(value);
    case 'gc=':
    case 'general_category=':
      return category(value);
    case 'is':
      return binaryProperties.get(looseName(value)) ?? category(value) ?? script(value);
    default:
      return (flags.unicodeCharacterClass ? posixClasses.get(name)?.[1] : undefined) ?? category(name);
  }
}

function inEitherCase(items: string): string {
  if (/^(?:a-z|A-Z)$/.test(items)) return 'a-zA-Z';
  if (/^\\p\{L[ult]\}$/.test(items)) return raw`\p{LC}`;
  return /^\\p\{(?:Lower|Upper)case\}$/.test(items) ? raw`\p{Cased}` : items;
}

/** The set of `\p{name}`. */
export function propertySet(name: string, flags: RegexFlags): CharSet | undefined {
  const items = propertyItems(name, flags);
  if (items === undefined) return undefined;
  if (items.startsWith('^')) return complement(setOf(items.slice(1)));
  return setOf(flags.caseInsensitive ? inEitherCase(items) : items);
}

export const verticalSpace: CharSet = setOf(raw`\n-\r\x85\u2028\u2029`);

/** The set of `\d`, `\S` and the like. */
export function shorthandSet(letter: string, flags: RegexFlags): CharSet | undefined {
  switch (letter) {
    case 'd':
      return propertySet('Digit', flags);
    case 's':
      return propertySet('Space', flags);
    case 'w':
      return setOf(flags.unicodeCharacterClass ? unicodeWord : raw`\w`);
    case 'h':
      return setOf(raw`\x20\t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`);
    case 'v':
      return verticalSpace;
    default:
      return /[DSWHV]/.test(letter) ? complement(shorthandSet(letter.toLowerCase(), flags)!) : undefined;
  }
}
