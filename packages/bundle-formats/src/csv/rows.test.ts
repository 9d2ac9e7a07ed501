import { expect, test } from 'vitest';
import { csvRows } from './rows.ts';

test.each([
  ['a,,b,', ['a', '', 'b', '']],
  ['"a,b",c', ['a,b', 'c']],
  ['a"b,c"d,"e"f"g"', ['ab,cd', 'efg']],
  ['"a ""b"" c","",""""', ['a "b" c', '', '"']],
  ['a,"b\n\n""c",d', ['a', 'b\n\n"c', 'd']],
  ['a,"b""', undefined],
])('%j has the cells %j', (text, cells) => {
  expect([...csvRows(text.split('\n'), ',', '"', 0)].map((row) => row.cells)).toEqual([cells]);
});
