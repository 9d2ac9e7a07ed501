// Asks this package and a JDK (25 or later) the same random questions, and prints where they differ.
// Usage: jiti scripts/compare-with-jdk.ts regex|dates|numbers [COUNT] [SEED]
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import * as compat from '../src/index.ts';

type Question = [kind: string, ...fields: string[]];

const words = (text: string): fc.Arbitrary<string> => fc.constantFrom(...text.trim().split(/ +|\n */));
const joined = (part: fc.Arbitrary<string>, maxLength: number): fc.Arbitrary<string> =>
  fc.array(part, { maxLength }).map((parts) => parts.join(''));

const atom =
  words(String.raw`a a b b A é k . . \w \W \d \s \S \h \R \b \B ^ $ \Z \z \A \G \n \r \1 \2 [ab] [^a] [a-c&&[^b]]
  [^\s\d] [\W1] []a] [a-] [Z-b] [^a[b]] \p{L} \p{Lu} \P{Alpha} \p{IsLatin} \p{Punct} \p{Lower} \Qa.\E \x41 \u00c9 \0141
  (?i) (?m) (?s) (?iu) (?U) (?d) (?-i) (?x) (?<=a|bb) (?<!\w) (?<=(a)) | ] } -`);
const quantifier = fc.oneof(fc.constant(''), fc.constant(''), words('* + ? *? +? ?? *+ ++ ?+ {2} {1,2} {0,2}? {2,}'));
const repeated = (part: fc.Arbitrary<string>): fc.Arbitrary<string> =>
  fc.tuple(part, quantifier).map((parts) => parts.join(''));
const grouped = (body: fc.Arbitrary<string>): fc.Arbitrary<string> =>
  fc.tuple(words('( ( ( (?: (?: (?> (?= (?! (?i:'), body).map(([open, inner]) => `${open}${inner})`);
const regex = (depth: number): fc.Arbitrary<string> =>
  joined(repeated(depth === 0 ? atom : fc.oneof(atom, atom, grouped(regex(depth - 1)))), 4);
const subject = joined(fc.constantFrom(...'aaabbAB1 .-\n\réÉ\u212a\u0301\xa0'.split(''), '\r\n'), 7);

const datePattern = fc.oneof(
  fc
    .tuple(
      words(
        `yyyy-MM-dd yyyyMMdd yyMMdd d/M/yy dd/MMM/yyyy EEE,dd-MMMM-uuuu YYYY-MM-dd yyyy-DDD YYYY-ww-e yyyy-MM MM/dd y.M.W.E`,
      ),
      words(`[] 'T'HH:mm:ss HHmmss HHmmssSSS _HH:mm:ss.SSS _h:mm_a _hh:mm ['T'HH:mm[:ss[.SSSSSS]]] _kk _H:m:s.S _A`),
      words('[] [] Z X XX XXX xxx _z _zzzz _VV _O _ZZZZ ZZZZZ'),
    )
    .map((parts) => parts.join('').replaceAll('_', ' ')),
  joined(
    words(
      'G GGGG y yy yyyy u Y Q QQQ M MM MMM MMMMM w W F d dd D g E EEEE e c a H HH k K h m mm s ss S SSS n N - - - : : [ ]',
    ),
    6,
  ),
);
const zone = words(
  'UTC Z GMT +05:30 GMT-8 Europe/Paris Europe/London America/New_York Asia/Kolkata Australia/Sydney Asia/Tokyo America/Sao_Paulo',
);
const instant = fc
  .noBias(fc.integer({ min: 0, max: 2_200_000_000 }))
  .map((seconds) => seconds * 1000 + (seconds % 997));
const edit = fc.option(fc.tuple(fc.nat(40), fc.nat(1), fc.constantFrom('', '', ...'01239+-: z'.split(''))), {
  freq: 2,
});

function dateQuestion(
  kind: string,
  pattern: string,
  millis: number,
  id: string,
  change: [number, number, string] | null,
): Question {
  if (kind === 'format') return [kind, pattern, String(millis), id];
  const text = answer(['format', pattern, String(millis), id]);
  const at = (change?.[0] ?? 0) % (text.length + 1);
  return [kind, pattern, change ? text.slice(0, at) + change[2] + text.slice(at + change[1]) : text];
}

const areas: Record<string, fc.Arbitrary<Question>> = {
  regex: fc.tuple(fc.constant('regex'), regex(2), subject),
  dates: fc
    .tuple(words('format parse lenient'), datePattern, instant, zone, edit)
    .map((parts) => dateQuestion(...parts)),
  numbers: fc.tuple(
    words('double float decimal'),
    fc.oneof(fc.double().map(String), fc.float().map(String), joined(words('0 1 5 9 . e - + f 0x p NaN'), 7)),
  ),
};

function ask([kind, first = '', second = '', third]: Question): string {
  if (kind === 'regex') {
    const compiled = compat.compileRegex(first);
    const found = compiled
      .all(second)
      .map((match) => ` @${match.index},${match.map((group) => group ?? 'null').join()}`);
    return `${compiled.matches(second)} ${compiled.split(second).join('|')}${found.join('')}`;
  }
  if (kind === 'format') return compat.compileDatePattern(first, { zone: third }).format(Number(second));
  if (kind === 'decimal') return compat.bigDecimalToString(compat.parseBigDecimal(first)!);
  if (kind === 'double' || kind === 'float') {
    const value = compat.parseDouble(first);
    return value === undefined ? 'error' : (kind === 'float' ? compat.floatToString : compat.doubleToString)(value);
  }
  const parsed = compat.compileDatePattern(first, { lenient: kind === 'lenient' }).parseFields(second)!;
  const time = parsed.secondOfDay === undefined ? null : `${parsed.secondOfDay}.${parsed.nanoOfSecond}`;
  return `${parsed.epochDay ?? null} ${time} ${parsed.zone ? parsed.zone.offsetAt(1.7e12) / 1000 : null}`;
}

function answer(question: Question): string {
  try {
    return ask(question);
  } catch {
    return 'error';
  }
}

const [area = 'regex', count = '20000', seed = '1'] = process.argv.slice(2);
const questions = fc.sample(fc.noBias(areas[area]!), { numRuns: Number(count), seed: Number(seed) });
const input = questions
  .map((fields) => `${fields.map((field) => Buffer.from(field).toString('base64')).join('\t')}\n`)
  .join('');
const java = join(process.env.JAVA_HOME ?? '/usr', 'bin/java');
const output = execFileSync(java, [join(import.meta.dirname, 'Oracle.java')], {
  input,
  encoding: 'utf8',
  maxBuffer: Infinity,
});
const expected = output.split('\n').map((line) => Buffer.from(line, 'base64').toString());
const differences = questions
  .map((question, index) => ({ question, java: expected[index], ours: answer(question) }))
  .filter(({ java, ours }) => java !== ours)
  .sort((a, b) => a.question[1]!.length - b.question[1]!.length);
for (const difference of differences) console.log(JSON.stringify(difference));
console.error(
  `${differences.length} of ${count} differ. Java refused ${expected.filter((text) => text === 'error').length}.`,
);
process.exitCode = differences.length > 0 ? 1 : 0;
