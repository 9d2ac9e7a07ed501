import { complement, intersection, rangeSet, union, type CharSet } from './char-sets.ts';
import { propertySet, shorthandSet } from './named-sets.ts';
import type { Scanner } from './scanner.ts';

const controlCodes: Readonly<Record<string, number>> = { t: 9, n: 10, f: 12, r: 13, e: 27, a: 7 };

function parseProperty(scanner: Scanner): CharSet {
  const match = scanner.read(/\{([^}]+)\}|([^{])/y) ?? scanner.fail(String.raw`\p needs a name in braces`);
  const name = (match[1] ?? match[2])!;
  const set = propertySet(name, scanner.flags);
  if (set) return set;
  if (/^(?:In|blk=|block=|javaUnicode)/.test(name)) scanner.refuse(`the class "${name}"`);
  return scanner.fail(`"${name}" is not a character property`);
}

function parseCode(scanner: Scanner, form: RegExp, radix: number): number {
  const digits = scanner.read(form)?.[0].replace(/[{}]/g, '');
  const code = Number.parseInt(digits ?? '', radix);
  return code <= 0x10ffff ? code : scanner.fail('an escape lacks a valid character code');
}

/** Reads what follows a backslash, if it means the same inside and outside a class: a character or a set. */
export function parseEscape(scanner: Scanner): number | CharSet {
  const letter = scanner.next();
  switch (letter) {
    case '':
      return scanner.fail('it ends with a backslash');
    case 'p':
      return parseProperty(scanner);
    case 'P':
      return complement(parseProperty(scanner));
    case '0':
      return parseCode(scanner, /[0-3][0-7]{2}|[0-7]{1,2}/y, 8);
    case 'x':
      return parseCode(scanner, /[\da-f]{2}|\{[\da-f]+\}/iy, 16);
    case 'u': {
      const code = parseCode(scanner, /[\da-f]{4}/iy, 16);
      const low = code >> 10 === 0xd800 >> 10 && scanner.read(/\\u(d[c-f][\da-f]{2})/iy);
      return low ? String.fromCharCode(code, Number.parseInt(low[1]!, 16)).codePointAt(0)! : code;
    }
    case 'c':
      return (scanner.next().codePointAt(0) ?? scanner.fail(String.raw`\c needs a character`)) ^ 64;
    case 'N':
      return scanner.refuse(String.raw`a character name (\N; write \x{…})`);
    default:
      if (!/[A-Za-z\d]/.test(letter)) return letter.codePointAt(0)!;
      return (
        controlCodes[letter] ?? shorthandSet(letter, scanner.flags) ?? scanner.fail(`\\${letter} has no meaning here`)
      );
  }
}

function parseMember(scanner: Scanner): number | CharSet {
  if (scanner.peek() === '') scanner.fail('a [ is not closed');
  return scanner.take('\\') ? parseEscape(scanner) : scanner.next().codePointAt(0)!;
}

function parseRange(scanner: Scanner): CharSet {
  const low = parseMember(scanner);
  if (typeof low !== 'number') return low;
  const high = scanner.peek() === '-' && scanner.read(/-(?![[\]])/y) ? parseMember(scanner) : low;
  if (typeof high !== 'number' || high < low) scanner.fail('a range must go from a character to a later one');
  return rangeSet(low, high, scanner.folding);
}

/** Reads what follows a `[`. */
export function parseClass(scanner: Scanner): CharSet {
  const negated = scanner.read(/\^/y);
  const operands: CharSet[][] = [[]];
  // A ] that comes first stands for itself.
  for (let first = true; first || !scanner.take(']'); first = false) {
    if (scanner.take('[')) operands.at(-1)!.push(scanner.nested(() => parseClass(scanner)));
    else if (scanner.read(/&&/y)) operands.push([]);
    else operands.at(-1)!.push(parseRange(scanner));
  }
  const sets = operands.filter((members) => members.length > 0).map(union);
  if (sets.length === 0) scanner.fail('&& has nothing on either side');
  const set = sets.reduce(intersection);
  return negated ? complement(set) : set;
}
