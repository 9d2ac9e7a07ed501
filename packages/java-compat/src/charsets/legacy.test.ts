import { expect, test } from 'vitest';
import { iconvConversion, tabulated } from './legacy.ts';

const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const numbered = (prefix: string, numbers: number[]): string[] => numbers.map((number) => prefix + number);

test.each([
  ...numbered('windows-', [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258]),
  ...numbered('ISO-8859-', [2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 15, 16]),
  ...numbered('IBM', [437, 850, 857, 864, 866]),
  'KOI8-R',
  'KOI8-U',
  'MacRoman',
  'TIS-620',
])('the table for %s converts as iconv-lite does', (name) => {
  const general = iconvConversion(name)!;
  const table = tabulated(general);
  expect(table).not.toBe(general);
  const characters = general.decoder().write(everyByte);
  expect(table.decoder().write(everyByte)).toBe(characters);
  expect([...everyByte].map((byte) => table.decoder().write(Uint8Array.of(byte))).join('')).toBe(characters);
  const candidates = [...new Set(`${characters}${String.fromCharCode(...everyByte)}\ufffd\u2126\u045e中😀`)];
  expect(candidates.map((text) => table.encode(text))).toEqual(candidates.map((text) => general.encode(text)));
});

test.each([
  'Shift_JIS',
  'windows-31j',
  'EUC-JP',
  'EUC-KR',
  'GBK',
  'GB2312',
  'GB18030',
  'Big5',
  'Big5-HKSCS',
  'windows-949',
  'windows-950',
])('%s gets no table', (name) => {
  const general = iconvConversion(name)!;
  expect(tabulated(general)).toBe(general);
});
