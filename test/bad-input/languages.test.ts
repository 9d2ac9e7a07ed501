import { parseProperties } from '@headrace/config';
import { compileTemplate } from '@headrace/expression';
import { parseJson } from '@headrace/expression/json';
import { compileDatePattern, compileRegex } from '@headrace/java-compat';
import { NO_FORMATS, parseAvroSchema } from '@headrace/records';
import { recordFromJson } from '@headrace/records/json';
import { compileRecordPath } from '@headrace/records/path';
import { parseSyslog, parseSyslog5424, syslogAttributes } from '@headrace/records/syslog';
import fc from 'fast-check';
import { test } from 'vitest';
import { Grok, loadPatterns } from '../../packages/bundle-formats/src/grok/grok.ts';
import { compileJolt } from '../../packages/bundle-jolt/src/compile-jolt.ts';
import { parseYaml } from '../../packages/config/src/yaml/parse-yaml.ts';
import { parseAliases } from '../../packages/registry/src/aliases/alias-file.ts';
import { assertNoCrash, damagedText, sampling } from './damage.ts';
import { ORDER, ORDER_SCHEMA } from './samples.ts';

test('Expression Language', () => {
  const expressions = damagedText(
    "${a:substring(1, 3):padLeft(5, 'x'):replaceAll('(b)+', '$1'):toUpper()} $$ ${'b c':isNull():ifElse(1, 2.5)}",
    "${anyMatchingAttribute('a.*'):contains('b'):or(${n:plus(1):toRadix(16, 4):gt(3)})}",
    "${n:format('yyyy-MM-dd', 'UTC'):toDate('yyyy-MM-dd'):toNumber():mod(7)} ${j:jsonPath('$.a[0]')}",
    "${allDelineatedValues(${a}, 'b'):join('-'):getDelimitedField(1, '-'):base64Encode():urlDecode()}",
  );
  const attributes = new Map(Object.entries({ a: 'abbc', n: '17', j: '{"a":[1]}' }));
  const subject = { attribute: (name) => attributes.get(name), attributeNames: () => attributes.keys() };
  assertNoCrash(expressions, (text) => compileTemplate(text).evaluate(subject));
});

test('RecordPath', () => {
  const record = recordFromJson(parseJson(ORDER), parseAvroSchema(ORDER_SCHEMA), NO_FORMATS);
  const paths = damagedText(
    "/lines[0..-1][./qty > 1]/sku[../qty != 3][startsWith(., 'A')]",
    "concat(substring(/name, 1, -1), padLeft(/id, 5, '0'), //sku, /tags['a', 'b'])",
    "format(toDate(replaceRegex(/day, '(\\d+)-', '$1/'), 'yyyy/MM/dd', 'UTC'), 'EEE d')",
    "coalesce(/lines[*]/*, hash(/name, 'MD5'), unescapeJson(escapeJson(/lines[-1, 0])), count(/tags[*]))",
  );
  assertNoCrash(paths, (text) => compileRecordPath(text).select(record));
});

test('Jolt', () => {
  const specs = {
    shift: { id: 'a.&', 'na*': 'b.&(0,1)[]', lines: { '*': { sku: 'c[&1].@(1,qty)', $: 'd[#2]', '#x': ['e', 'f'] } } },
    default: { 'lines[]': { '*': { unit: 'kg' }, 3: {} }, 'a|b': 1 },
    remove: { lines: { 0: '', '*': { 's*': '' } } },
    cardinality: { lines: { '@': 'ONE' }, id: 'MANY' },
    'modify-overwrite-beta': {
      name: "=concat(@(1,id),'-',@0)",
      'id?': '=intSum(@(1,lines[0].qty),2)',
      day: "=split('-',@0)",
    },
  };
  // Damage to the JSON itself would seldom reach Jolt, so it goes into one of the strings.
  const chains = fc.constantFrom(...Object.entries(specs)).chain(([operation, spec]) => {
    const text = JSON.stringify([{ operation, spec }]);
    return fc
      .constantFrom(...JSON.stringify(spec).match(/"[^"]+"/g))
      .chain((part) => damagedText(part.slice(1, -1)).map((other) => text.replace(part, () => JSON.stringify(other))));
  });
  assertNoCrash(chains, (text) => compileJolt('chain', parseJson(text))(parseJson(ORDER)));
});

test('Java regular expressions and replacements', () => {
  const patterns = damagedText(
    '(?i)^(?<word>[a-z&&[^x]]++)\\s*\\k<word>?(?=\\d{1,3})|\\p{Lu}\\Q.*\\E$',
    '(?x) (?>a|b)*? \\b \\x{1F642} \\u00e9 (?<!\\R) [\\w-]{2,} # note\n\\1\\z',
  );
  const replacements = fc.oneof(fc.constant('$0'), damagedText('$1 \\$ ${word}'));
  assertNoCrash(fc.tuple(patterns, replacements), ([pattern, replacement]) =>
    compileRegex(pattern).replaceAll('ab ab12 É.*\n🙂é', replacement),
  );
});

test('date patterns, and dates', () => {
  const [pattern, date] = ["EEE, d MMM yyyy 'at' HH:mm[:ss.SSS] XXX VV", 'Tue, 5 Mar 2024 at 10:15:30.123 +01:00 CET'];
  const patterns = damagedText(pattern, 'YYYY-ww-e QQQ G ppD hh a zzzz O n A');
  assertNoCrash(fc.tuple(patterns, damagedText(date), fc.boolean()), ([otherPattern, otherDate, lenient]) => {
    compileDatePattern(pattern, { lenient }).parse(otherDate);
    const compiled = compileDatePattern(otherPattern, { lenient });
    compiled.parse(compiled.format(1.7e12));
  });
});

test('Grok expressions', async () => {
  const patterns = await loadPatterns(undefined);
  const expressions = damagedText('%{WORD:verb} (?<path>\\S+) %{INT:status:int} %{NUMBER:[took][ms];double}');
  assertNoCrash(expressions, (text) => new Grok(text, patterns, true).match('GET /a 200 1.5'), 500);
});

test('Avro schemas', () => assertNoCrash(damagedText(ORDER_SCHEMA), (text) => parseAvroSchema(text)));

test('syslog messages', () => {
  assertNoCrash(damagedText('<34>Oct 11 22:14:15 host su: failed'), (line) => syslogAttributes(parseSyslog(line)));
  assertNoCrash(damagedText('<165>1 2003-10-11T22:14:15.003Z host app 1 ID47 [a@1 b="\\]c" d="e"][f@2] text'), (line) =>
    syslogAttributes(parseSyslog5424(line)),
  );
});

test('properties files, which any text is', () => {
  const files = damagedText('# note\na\\ b = \\u00e9\\\n  c\r\nd:C:\\e\\f\n! g\nh');
  const readsNextEntry = (text) => parseProperties(`${text}\n\nlast=1`, 'a', { paths: /d/ }).get('last').value === '1';
  fc.assert(fc.property(files, readsNextEntry), sampling(1000));
});

test('YAML', () => {
  const files = damagedText('a: &x { b: [1, "c"], d: ~ }\ne:\n  <<: *x\n  f: |\n    g\nh:\n  - *x\n  - !!str 1\n');
  assertNoCrash(files, (text) => parseYaml(text, 'a.yaml'), 500);
});

test('alias files', () => {
  const files = damagedText(
    '<?xml version="1.0"?><aliases><alias><internal>A</internal><external>http://example.org</external></alias></aliases>',
  );
  assertNoCrash(files, (text) => parseAliases(text, 'aliases.xml'));
});
