import fc from 'fast-check';
import { expect, test } from 'vitest';
import { charsetNamed } from './lookup.ts';
import { utf8 } from './unicode.ts';

const dataLoss = (part: string) =>
  expect.objectContaining({ code: 'data-loss', message: expect.stringContaining(part) });

test.each([
  ['utf8', 'UTF-8', 'c3a9'],
  ['UTF_16', 'UTF-16', 'feff00e9'],
  ['UnicodeLittle', 'x-UTF-16LE-BOM', 'fffee900'],
  ['UTF-32', 'UTF-32', '000000e9'],
  ['ISO8859_1', 'ISO-8859-1', 'e9'],
  ['Cp1252', 'windows-1252', 'e9'],
  ['cp850', 'IBM850', '82'],
  ['Cp037', 'IBM037', '51'],
])('%s is %s', (alias, name, hex) => {
  const charset = charsetNamed(alias);
  expect(charset).toBe(charsetNamed(name));
  expect(charset.name).toBe(name);
  expect(charset.encode('é').toString('hex')).toBe(hex);
  expect(charset.decode(Buffer.from(hex, 'hex'))).toBe('é');
});

test.each([
  ['Shift_JIS', '8160', '\u301c'],
  ['windows-31j', '8160', '\uff5e'],
  ['ISO-8859-9', '80', '\x80'],
  ['x-MacRoman', 'db', '€'],
])('%s has the character of Java for %s', (name, hex, character) => {
  expect(charsetNamed(name).decode(Buffer.from(hex, 'hex'))).toBe(character);
  expect(charsetNamed(name).encode(character).toString('hex')).toBe(hex);
});

test.each(['base64', 'hex', 'nope', ''])('"%s" is no charset', (name) => {
  expect(() => charsetNamed(name)).toThrow('not a supported character set');
});

test('UTF-16 follows a byte order mark, and UTF-8 keeps one', () => {
  expect(charsetNamed('UTF-16').decode(Buffer.from('fffe6100', 'hex'))).toBe('a');
  expect(utf8.decode(Buffer.from('\ufeff\ufffd'))).toBe('\ufeff\ufffd');
});

test.each([
  ['UTF-8', '61ff'],
  ['UTF-8', '61c3'],
  ['UTF-16BE', '0061d8000061'],
  ['US-ASCII', '6180'],
  ['windows-1252', '6181'],
  ['Shift_JIS', '6181'],
])('%s refuses the bytes %s, and says where', (name, hex) => {
  expect(() => charsetNamed(name).decode(Buffer.from(hex, 'hex'))).toThrow(dataLoss('character 2'));
});

test.each(['US-ASCII', 'ISO-8859-1', 'windows-1252', 'IBM500', 'EUC-KR'])('%s refuses an emoji', (name) => {
  expect(() => charsetNamed(name).encode('a😀')).toThrow(dataLoss('U+1F600'));
});

test.each(['UTF-8', 'UTF-16', 'x-UTF-16LE-BOM', 'UTF-32LE', 'GB18030'])('%s survives any chunking', (name) => {
  const charset = charsetNamed(name);
  const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', 'é', '中', '😀') }));
  const survives = (texts: string[], size: number) => {
    const bytes = Buffer.concat(texts.map(charset.encoder()));
    const decoder = charset.decoder();
    let text = '';
    for (let start = 0; start < bytes.length; start += size) text += decoder.write(bytes.subarray(start, start + size));
    expect(text + decoder.end()).toBe(texts.join(''));
  };
  fc.assert(fc.property(pieces, fc.integer({ min: 1, max: 5 }), survives), { seed: 1 });
});

test.each(['UTF-8', 'UTF-16BE', 'windows-1252'])('%s read loosely has U+FFFD for what is not valid', (name) => {
  const [bad, cut] = name === 'UTF-16BE' ? ['dc00', '00'] : ['81', name === 'UTF-8' ? 'c3' : '81'];
  const charset = charsetNamed(name);
  const decoder = charset.looseDecoder();
  const bytes = Buffer.concat([Buffer.from(bad, 'hex'), charset.encode('é'), Buffer.from(cut, 'hex')]);
  expect(decoder.write(bytes) + decoder.end()).toBe('\ufffdé\ufffd');
});
