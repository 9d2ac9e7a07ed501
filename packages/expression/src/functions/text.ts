import { compileRegex, isBlank, javaTrim, type JavaRegex } from '@headrace/java-compat';
import { ambient } from '../ambient.ts';
import { quote } from '../errors.ts';
import { concatenate, int, operand, prepared, required, text, whole } from '../operands.ts';
import { methodsOf, optional, type Method, type Methods } from './define.ts';
import { extracting, rewriting, testing } from './shapes.ts';

export const regex = prepared((pattern) => compileRegex(pattern));

const search = required(text, 'text to search for');
const replacement = required(text, 'replacement');
const pattern = required(regex, 'regular expression');

const locating = methodsOf({ subject: text, result: 'number', ifNull: -1 });

const before = (value: string, index: number): string => (index < 0 ? value : value.slice(0, index));

const after = (value: string, index: number, marker: string): string =>
  index < 0 ? value : value.slice(index + marker.length);

const padding = (pad: (value: string, length: number, filler: string) => string): Method =>
  rewriting([whole, optional(text)], (value, length, filler) =>
    length === null || length >= 2 ** 31 ? value : pad(value, Number(length), filler || '_'),
  );

function replace(value: string, target: string, substitute: string): string {
  if (target === '') return value.replaceAll('', () => substitute);
  let result = '';
  let end = 0;
  for (let index; (index = value.indexOf(target, end)) >= 0; end = index + target.length) {
    result += value.slice(end, index) + substitute;
  }
  return result + value.slice(end);
}

/** A replacement may be null as long as nothing matches. */
function noReplacement(): never {
  throw new Error('The replacement is missing');
}

function repeat(value: string, least: number, most = least): string {
  if (least < 1) throw new RangeError(`repeat() needs a count of at least 1, not ${least}`);
  if (least > most) throw new RangeError(`The least count of repeat(), ${least}, is above the most, ${most}`);
  return value.repeat(least === most ? least : least + Math.floor(ambient.random() * (most - least + 1)));
}

/** `pattern:value, pattern:value`. As in NiFi, a pair with a blank half or an invalid pattern is skipped. */
function parseMappings(mappings: string): [JavaRegex, string][] {
  if (isBlank(mappings)) return [];
  return mappings
    .replace(/,+$/, '')
    .split(',')
    .flatMap((mapping) => {
      const [source = '', value] = javaTrim(mapping).replace(/:+$/, '').split(':');
      if (value === undefined) throw new Error(`Expected pattern:value, but found ${quote(mapping)}`);
      try {
        return isBlank(source) || isBlank(value) ? [] : [[compileRegex(source), value]];
      } catch (error) {
        if (error instanceof SyntaxError) return [];
        throw error;
      }
    });
}

export const textMethods: Methods = {
  toString: { arity: [0, 0], compile: (source) => operand('string', text(source)) } satisfies Method,
  toUpper: rewriting([], (value) => value.toUpperCase()),
  toLower: rewriting([], (value) => value.toLowerCase()),
  trim: rewriting([], javaTrim),
  length: methodsOf({ subject: text, result: 'number', ifNull: 0 })([], (value) => value.length),
  append: { arity: [1, 1], compile: (source, suffix) => concatenate([source, suffix]) },
  prepend: { arity: [1, 1], compile: (source, prefix) => concatenate([prefix, source]) },
  padLeft: padding((value, length, filler) => value.padStart(length, filler)),
  padRight: padding((value, length, filler) => value.padEnd(length, filler)),
  repeat: extracting([required(int, 'count'), optional(required(int, 'most count'))], repeat),

  substring: extracting(
    [required(int, 'start index'), optional(required(int, 'end index'))],
    (value, start, end = value.length) => (start < 0 || end < 0 || end > value.length ? '' : value.slice(start, end)),
  ),
  substringBefore: extracting([text], (value, marker) => (marker ? before(value, value.indexOf(marker)) : value)),
  substringAfter: extracting([text], (value, marker) => (marker ? after(value, value.indexOf(marker), marker) : value)),
  substringBeforeLast: extracting([search], (value, marker) => before(value, value.lastIndexOf(marker))),
  substringAfterLast: extracting([search], (value, marker) =>
    marker ? after(value, value.lastIndexOf(marker), marker) : value,
  ),

  startsWith: testing([text], (value, part) => part !== null && value.startsWith(part)),
  endsWith: testing([text], (value, part) => part !== null && value.endsWith(part)),
  contains: testing([text], (value, part) => part !== null && value.includes(part)),
  indexOf: locating([search], (value, part) => value.indexOf(part)),
  lastIndexOf: locating([search], (value, part) => value.lastIndexOf(part)),
  find: testing([regex], (value, compiled) => compiled !== null && compiled.find(value)),
  matches: testing([regex], (value, compiled) => compiled !== null && compiled.matches(value)),

  replace: rewriting([search, replacement], replace),
  replaceFirst: rewriting([pattern, text], (value, compiled, by) => compiled.replaceFirst(value, by ?? noReplacement)),
  replaceAll: rewriting([pattern, text], (value, compiled, by) => compiled.replaceAll(value, by ?? noReplacement)),
  replaceByPattern: rewriting(
    [prepared(parseMappings)],
    (value, mappings) => mappings?.find(([compiled]) => compiled.matches(value))?.[1] ?? value,
  ),
};
