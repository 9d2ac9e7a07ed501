import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { XmlScanner } from '@headrace/records/xml';
import { Content } from '@headrace/sdk';
import { runChain, type ChainComponent } from '@headrace/testing';
import fc from 'fast-check';
import { XmlDocument } from 'libxml2-wasm';
import { afterAll, describe, expect, test } from 'vitest';

type Properties = Record<string, string>;

const folder = mkdtempSync(join(tmpdir(), 'xml-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function convert(
  input: string | Uint8Array,
  reader: ChainComponent,
  writer: ChainComponent = { type: 'JsonRecordSetWriter' },
) {
  const steps = [{ type: 'ConvertRecord', properties: { 'Record Reader': 'reader', 'Record Writer': 'writer' } }];
  const { ports } = await runChain({ steps, services: { reader, writer }, inputs: [input] });
  return ports['1.success']?.[0]?.content ?? `failed: ${ports['1.failure']![0]!.attributes['record.error.message']}`;
}

const read = (input: string | Uint8Array, properties?: Properties) => convert(input, { type: 'XMLReader', properties });
const run = async (type: string, properties: Properties, ...inputs: string[]) =>
  (await runChain({ steps: [{ type, properties }], inputs })).ports;
const asArray = { 'Expect Records as Array': 'true' };

describe('the scanner', () => {
  function tokensOf(content: Content) {
    const scanner = new XmlScanner(content);
    const tokens = [];
    for (let token; (token = scanner.next());) {
      tokens.push(
        token === 'start'
          ? [scanner.name.qualified, ...scanner.attributes.map(({ value }) => value)]
          : token === 'end' || scanner.text,
      );
    }
    return tokens;
  }

  const sample = `<?xml version="1.0"?>\r\n<!-- c --><r a='>' b="&lt;\r\n">é&#x1F600;<![CDATA[<]]>\r\n<e/><?p d?><e ></e ></r>`;

  test('reads the same wherever the chunks end', () => {
    const bytes = Buffer.from(sample);
    const expected = [' c ', ['r', '>', '< '], 'é😀', '<', '\n', ['e'], true, 'd', ['e'], true, true];
    for (let cut = 0; cut < bytes.length; cut++) {
      expect(
        tokensOf(Content.concat([bytes.subarray(0, cut), bytes.subarray(cut)].map((part) => Content.from(part)))),
      ).toEqual(expected);
    }
  });

  test('reads attributes that differ from those of the tag before', () => {
    const before = '<r><e a="1" b="2"/><e a="1" b="2"/>';
    const last = (tag: string) => tokensOf(Content.from(`${before}${tag}<z q=""/></r>`)).at(-5);
    expect([`<e a='"' b="&lt;\t"/>`, '<e ab="3"/>', '<ee b="3" a="4"/>'].map(last)).toEqual([
      ['e', '"', '< '],
      ['e', '3'],
      ['ee', '3', '4'],
    ]);
    expect(() => last('<e a="1" a="1"/>')).toThrow('twice');
    expect(() => last('<e a="<"/>')).toThrow('not well-formed');
  });

  test('agrees with libxml2 on what is well-formed', () => {
    const passes = (parse: () => unknown) => {
      try {
        parse();
        return true;
      } catch {
        return false;
      }
    };
    const body = sample.slice(sample.indexOf('<!--'));
    const pieces = fc.constantFrom(
      '',
      ...'<>&;"\'/= -?!]e\x01'.split(''),
      ']]>',
      '--',
      '<e>',
      '</e>',
      '&#0;',
      ' a="1"',
    );
    fc.assert(
      fc.property(fc.nat(body.length), fc.nat(3), pieces, (at, removed, piece) => {
        const text = body.slice(0, at) + piece + body.slice(at + removed);
        expect(passes(() => tokensOf(Content.from(text)))).toBe(passes(() => XmlDocument.fromString(text).dispose()));
      }),
      { numRuns: 1500, seed: 1 },
    );
  });
});

describe('records', () => {
  test.each([
    ['<r><p><tag>a</tag><tag>b</tag></p><p><tag>c</tag></p></r>', '[{"tag":["a","b"]},{"tag":["c"]}]'],
    ['<r><part><weight unit="kg">2.5</weight></part></r>', '[{"weight":{"unit":"kg","value":2.5}}]'],
    ['<r><p><zip>00501</zip><id>12345678901234567890</id></p></r>', '[{"zip":"00501","id":"12345678901234567890"}]'],
    ['<r><p><n> 5 </n><t>&lt; &gt;</t></p></r>', '[{"n":5,"t":"< >"}]'],
    ['<r><p><w>1</w></p><p><w u="g">2</w></p></r>', '[{"w":1},{"w":{"u":"g","value":2}}]'],
    ['<r>\n<p><a>1</p></r>', 'failed: Line 2: Expected </a>, but found "</p>".'],
  ])('keeps the values of %s', async (input, expected) => {
    expect(await read(input, asArray)).toBe(expected);
  });

  test('a late record widens the inferred schema', async () => {
    const records = JSON.parse(
      await read(`<r>${'<p><a>1</a></p>'.repeat(20_000)}<p><a>2.5</a><b>x</b></p></r>`, asArray),
    );
    expect([records.length, records[0], records.at(-1)]).toEqual([20_001, { a: 1, b: null }, { a: 2.5, b: 'x' }]);
  });

  test.each([
    Buffer.from('\ufeff<p>\r\n<a>é</a></p>'),
    Buffer.from('\ufeff<?xml version="1.0" encoding="UTF-16"?><p><a>é</a></p>', 'utf16le'),
    Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><p><a>é</a></p>', 'latin1'),
  ])('reads encoding %#', async (input) => {
    expect(await read(input)).toBe('[{"a":"é"}]');
  });

  test('a repeated element fails in a field for one', async () => {
    const text = '{"type":"record","name":"p","fields":[{"name":"a","type":"int"}]}';
    expect(
      await read('<p><a>1</a><a>2</a></p>', { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': text }),
    ).toContain('repeats');
  });

  test.each([
    ['{"a b":1}', 'cannot be the name'],
    ['{"a":"\\u0001"}', 'cannot hold the character'],
    ['{"a":"x\\ry"}', '<p><a>x&#xD;y</a></p>'],
  ])('writes only XML that reads back, for %s', async (input, expected) => {
    const writer = { type: 'XMLRecordSetWriter', properties: { 'Name of Record Tag': 'p' } };
    expect(await convert(input, { type: 'JsonTreeReader' }, writer)).toContain(expected);
  });

  const writer = (properties?: Properties) => ({
    type: 'XMLRecordSetWriter',
    properties: { 'Name of Root Tag': 'r', 'Name of Record Tag': 'p', ...properties },
  });

  test('suppresses what holds only nulls, whatever its name', async () => {
    const input = '{"a b":{"c":null},"d":[{"e":null},{"e":"é<"}]}';
    const properties = { 'Suppress Null Values': 'always-suppress', 'Pretty Print XML': 'true' };
    expect(await convert(input, { type: 'JsonTreeReader' }, writer(properties))).toBe(
      '<?xml version="1.0" ?>\n<r>\n  <p>\n    <d>\n      <e>é&lt;</e>\n    </d>\n  </p>\n</r>\n',
    );
  });

  test('writes many records and large ones, and nothing of a FlowFile that failed before', async () => {
    const texts = [...Array.from({ length: 9000 }, (_, index) => `é${index}`), 'a&b', '€'.repeat(100_000), 'end'];
    const input = texts.map((a) => JSON.stringify({ a })).join('\n');
    expect(await convert('{"a":"\uffff"}', { type: 'JsonTreeReader' }, writer())).toContain('cannot hold');
    expect(await convert(input, { type: 'JsonTreeReader' }, writer())).toBe(
      `<?xml version="1.0" ?><r>${texts.map((a) => `<p><a>${a.replace('&', '&amp;')}</a></p>`).join('')}</r>`,
    );
  });
});

describe('entities', () => {
  const external = `<!DOCTYPE a [<!ENTITY e SYSTEM "file://${saved('private.txt', 'private')}">]><a><b>&e;</b></a>`;
  const withDtd = { 'Allow DTD': 'true', Destination: 'flowfile-attribute', b: '/a/b' };

  test('an external one is never loaded', async () => {
    expect(await read(external)).toContain('never loaded');
    for (const type of ['EvaluateXPath', 'EvaluateXQuery'])
      expect(Object.keys(await run(type, withDtd, external))).toEqual(['1.failure']);
    expect(Object.keys(await run('ValidateXml', {}, external))).toEqual(['1.invalid']);
  });

  test('declared text is used, within a limit', async () => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`,
    ).join('');
    const using = (name: string) => `<!DOCTYPE a [<!ENTITY e0 "x">${levels}]><a><b>&${name};</b></a>`;
    const ports = await run('EvaluateXPath', withDtd, using('e1'), using('e12'));
    expect(ports['1.matched']![0]!.attributes.b).toBe('xxxxxxxxxx');
    expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain('too much text');
  });
});

describe('documents', () => {
  // No test before this one loads the engine, so here it loads between two FlowFiles.
  test('a compiled query leaves a document that it cannot answer for to the engine', async () => {
    const documents = ['<a>1</a>', '<a>1e3</a>', '<a>x</a>', '<a>2</a>'];
    const ports = await run('EvaluateXQuery', { q: '/a * 2' }, ...documents);
    expect(ports['1.matched']!.map(({ content }) => content)).toEqual(['2', '2000', '4']);
    expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain('FORG0001');
  });

  test('a query calls its own functions, and the standard ones by any prefix', async () => {
    const q = `declare namespace f="http://www.w3.org/2005/xpath-functions";
      declare function local:string($v) { substring($v, 0, 0) || f:upper-case($v) };
      string-join((local:string(/a), for-each(/a * 1000000, string#1), string(/a/@n)), ' ')`;
    const ports = await run('EvaluateXQuery', { q }, '<a n="x">2</a>');
    expect(ports['1.matched']![0]!.content).toBe('2 2.0E6 x');
  });

  test('a query builds elements', async () => {
    const q =
      'declare namespace n="urn:n"; <n:all c="{count(//l)}">{for $l in //l return <i>{$l/@s, $l/q}</i>}</n:all>';
    const ports = await run(
      'EvaluateXQuery',
      { q, 'Output: Omit XML Declaration': 'true' },
      '<o><l s="B"><q>5</q></l></o>',
    );
    expect(ports['1.matched']![0]!.content).toBe('<n:all xmlns:n="urn:n" c="1"><i s="B"><q>5</q></i></n:all>');
  });

  test.each([
    ['/a[', 'XPST0003'],
    ['nope(1)', 'XPST0017'],
  ])('the XPath %s is refused at once', async (p, code) => {
    await expect(run('EvaluateXPath', { p })).rejects.toThrow(code);
  });

  test('a split keeps the namespaces that are declared within it', async () => {
    const ports = await run('SplitXml', {}, '<r><a><u:b xmlns:u="urn:u"/></a></r>');
    expect(ports['1.split']![0]!.content).toContain('<a><u:b xmlns:u="urn:u"></u:b></a>');
  });

  test('a schema with an include', async () => {
    const xsd = (body: string) => `<schema xmlns="http://www.w3.org/2001/XMLSchema">${body}</schema>`;
    saved('part.xsd', xsd('<element name="n" type="int"/>'));
    const ports = await run(
      'ValidateXml',
      { 'Schema File': saved('main.xsd', xsd('<include schemaLocation="part.xsd"/>')) },
      '<?xml version="1.0" encoding="UTF-16"?><n>1</n>',
      '\n<n>é</n>',
    );
    expect(ports['1.valid']).toHaveLength(1);
    expect(ports['1.invalid']![0]!.attributes['validatexml.invalid.error']).toMatch(/^Line 2: .*'é'/);
  });

  test('XSLT 2 with a parameter and an include', { timeout: 60_000 }, async () => {
    const sheet = (body: string) =>
      `<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">${body}</xsl:stylesheet>`;
    saved('part.xsl', sheet('<xsl:param name="who"/>'));
    const main = saved(
      'main.xsl',
      sheet(
        `<xsl:include href="part.xsl"/><xsl:template match="/"><all by="{$who}"><xsl:for-each-group select="//l" group-by="@k"><g><xsl:value-of select="sum(current-group())"/></g></xsl:for-each-group></all></xsl:template>`,
      ),
    );
    const ports = await run(
      'TransformXml',
      { 'XSLT file name': main, who: '${filename}' },
      '<o><l k="a">1</l><l k="b">2</l><l k="a">3</l></o>',
      '<o>',
    );
    expect(ports['1.success']![0]!.content.trimEnd()).toBe(
      '<?xml version="1.0" encoding="UTF-8"?>\n<all by="input.dat">\n   <g>4</g>\n   <g>2</g>\n</all>',
    );
    expect(ports['1.failure']).toHaveLength(1);
  });
});
