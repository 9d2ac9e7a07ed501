import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseParameterOverride, parseProperties, type PropertiesOptions } from './index.ts';

const values = (text: string, options?: PropertiesOptions) =>
  Object.fromEntries(
    [...parseProperties(text, 'a.properties', options).values()].map(({ key, value }) => [key, value]),
  );

it("reads Java's format", () => {
  const text = '# a\\\n! b\n a = 1 \nb:2\nc 3\r\nd\re\\ f\\==\\u00e9\\t\\\\\ng=x\\\n   #y\nb=#{last}';
  expect(values(text)).toEqual({ a: '1 ', b: '#{last}', c: '3', d: '', 'e f=': 'é\t\\', g: 'x#y' });
  expect(parseProperties(text, 'a.properties').get('b')!.place).toEqual({ file: 'a.properties', line: 10 });
});

it.each([
  ['C:\\nifi\\temp', 'C:\\nifi\\temp'],
  ['C:\\users\\lib\\', 'C:\\users\\lib\\'],
  ['\\\\server\\nars', '\\\\server\\nars'],
  ['C\\:\\\\nifi\\\\temp', 'C:\\nifi\\temp'],
  ['/caf\\u00e9/my\\ lib', '/café/my lib'],
])('reads the path %s', (written, path) => {
  expect(values(`dir=${written}\nnext=1`, { paths: /dir/ })).toEqual({ dir: path, next: '1' });
});

it('reads back any escaped text', () => {
  const escape = (text: string) =>
    text.replace(/[^a-z]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary' }), (key, value) => {
      expect(parseProperties(`${escape(key)}=${escape(value)}`, 'a').get(key)?.value).toBe(value);
    }),
    { seed: 1 },
  );
});

it.each([
  ['Kafka Context:Brokers=a:9092,b=c', { context: 'Kafka Context', name: 'Brokers', value: 'a:9092,b=c' }],
  ['Topic=a:b', { name: 'Topic', value: 'a:b' }],
  ['eu\\:prod:Topic=', { context: 'eu:prod', name: 'Topic', value: '' }],
])('reads -p %s', (text, override) => {
  expect(parseParameterOverride(text)).toEqual(override);
});

it.each(['hunter2', 'Context:=hunter2'])('refuses -p %s without showing the value', (text) => {
  expect(() => parseParameterOverride(text)).toThrow(/^(?!.*hunter2).*name=value/);
});
