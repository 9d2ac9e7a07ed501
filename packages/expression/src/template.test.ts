import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { methods } from './functions/methods.ts';
import { reducers, selectors } from './functions/selectors.ts';
import { starters } from './functions/starters.ts';
import { ambient, compileTemplate, ExpressionError, type Subject } from './index.ts';

// What each function gives is checked against NiFi's recorded answers, in conformance/.

function subject(attributes: Record<string, string>): Subject {
  const all = new Map(Object.entries(attributes));
  return { attribute: (name) => all.get(name), attributeNames: () => all.keys(), size: 7, identity: { enteredAt: 99 } };
}

const evaluate = (text: string, attributes = {}) => compileTemplate(text).evaluate(subject(attributes));

const functionNames = [methods, reducers, selectors, starters].flatMap((table) => Object.keys(table));

afterEach(() => void vi.restoreAllMocks());

describe('templates', () => {
  test('know whether they are constant, and their type', () => {
    expect(compileTemplate('cost $${a}')).toMatchObject({ constant: 'cost ${a}', resultType: 'string' });
    expect(compileTemplate('${a:isNull()}')).toMatchObject({ constant: undefined, resultType: 'boolean' });
    expect(compileTemplate('${a:isNull()}!').resultType).toBe('string');
  });

  test('read variables, then the FlowFile, then the scope', () => {
    const template = compileTemplate('${a} ${b} ${c} ${fileSize} ${entryDate}', { variable: () => 'scope' });
    const evaluation = { variable: (name: string) => (name === 'a' ? 'extra' : undefined) };
    expect(template.evaluate(subject({ a: 'x', b: 'attribute' }), evaluation)).toBe('extra attribute scope 7 99');
    expect(template.evaluate()).toBe('scope scope scope scope scope');
  });

  test('decorate each result once, and nothing else', () => {
    const template = compileTemplate('a ${a:append(${a})} ${missing} ${code:evaluateELString()}');
    expect(template.evaluate(subject({ a: 'x', code: '${a}' }), { decorate: (text) => `<${text}>` })).toBe(
      'a <xx>  <x>',
    );
  });

  test('take a parameter as a value, never as code', () => {
    const template = compileTemplate("${#{p}:append(#{'p'}):append('#{p}')}", { parameter: () => "')${a}" });
    expect(template.evaluate(subject({ a: 'x' }))).toBe("')${a}')${a}#{p}");
  });

  test('give data no access to parameters', () => {
    const template = compileTemplate('${code:evaluateELString()}', { parameter: () => 'private' });
    expect(template.evaluate(subject({ code: '[${#{p}}]' }))).toBe('[]');
  });

  test('read the clock, UUIDs and random numbers through ambient, each time', () => {
    const template = compileTemplate('${now():toNumber()} ${UUID()} ${nextInt()} ${random()}');
    vi.spyOn(ambient, 'now').mockReturnValue(5);
    vi.spyOn(ambient, 'uuid').mockReturnValue('id');
    vi.spyOn(ambient, 'nextInt').mockReturnValue(3);
    vi.spyOn(ambient, 'random').mockReturnValue(0.5);
    expect(template.evaluate()).toBe(`5 id 3 ${2n ** 62n + 2n ** 31n}`);
  });

  test('follow a pattern that changes from one FlowFile to the next', () => {
    const template = compileTemplate('${a:matches(${pattern})}');
    const answers = ['x', 'y', 'x'].map((pattern) => template.evaluate(subject({ a: 'x', pattern })));
    expect(answers).toEqual(['true', 'false', 'true']);
  });

  test('find expressions that NiFi overlooks', () => {
    expect(evaluate("${'a'}${b}", { a: 'x', b: 'y' })).toBe('xy');
    expect(evaluate("${a:replaceAll('\\d\\'', '')}", { a: "x1'y" })).toBe('xy');
  });

  test.each(["${literal('/w=='):base64Decode()}", "${literal('caf%e9'):urlDecode()}"])('do not garble %s', (text) => {
    expect(() => evaluate(text)).toThrow(
      expect.objectContaining({ cause: expect.objectContaining({ code: 'data-loss' }) }),
    );
  });

  test('do not ignore text after a JSON document', () => {
    expect(evaluate('${a:isJson()}', { a: '{} {}' })).toBe('false');
    expect(() => evaluate("${a:jsonPath('$')}", { a: '{} {}' })).toThrow(ExpressionError);
  });
});

describe('errors', () => {
  test.each([
    ['x ${a:toUppercase()}', 'Did you mean "toUpper"? At character 7 of x ${a:toUppercase()}'],
    ['${a:startswith("x")}', 'Did you mean "startsWith"?'],
    ['${count}', "write ${'count'}"],
    ['${a:append(b)}', "Write 'b' for text, or ${b} for an attribute"],
    ["${a:replace('x')}", 'replace() takes 2 arguments, not 1'],
    ["${a:replaceAll('[', '')}", 'At character 5'],
    ["${a:format('HH', 'Mars/Olympus')}", '"Mars/Olympus" is not a time zone'],
    [`${'${'.repeat(5000)}a${'}'.repeat(5000)}`, 'nest at most 200 deep'],
    [`\${a${':trim()'.repeat(5000)}}`, 'at most 1000 functions'],
  ])('at load: case %#', (text, message) => {
    expect(() => compileTemplate(text)).toThrow(message);
  });

  test('at evaluation name the value and the expression', () => {
    expect(() => evaluate("day ${a:toDate('yyyy')}", { a: 'soon' })).toThrow(
      '"soon" does not fit the date pattern "yyyy". At character 5',
    );
  });

  test('end an attribute that evaluates itself', () => {
    expect(() => evaluate('${a:evaluateELString()}', { a: '${a:evaluateELString()}' })).toThrow('keeps evaluating');
    expect(evaluate('${a:evaluateELString()}', { a: '${b}', b: 'fine' })).toBe('fine');
  });

  test('are all that random input can cause', () => {
    const argument = fc.constantFrom(
      '1',
      '-2.5',
      "''",
      "'x'",
      "'yyyy'",
      "'UTC'",
      "'$'",
      'true',
      'null',
      '${a}',
      '${no}',
    );
    const call = fc.tuple(fc.constantFrom(...functionNames), fc.array(argument, { maxLength: 3 }));
    const chain = fc
      .array(call, { maxLength: 3 })
      .map((calls) => calls.map(([name, all]) => `:${name}(${all.join()})`));
    const soup = fc.array(fc.constantFrom(...'${}():,\'"\\# a1'.split(''), '${', 'trim'));
    const text = fc.oneof(
      chain.map((calls) => `\${a${calls.join('')}}`),
      soup.map((pieces) => pieces.join('')),
    );
    const check = (source: string): void => {
      try {
        expect(evaluate(source, { a: '12' })).toBeTypeOf('string');
      } catch (error) {
        expect(error).toBeInstanceOf(ExpressionError);
        expect((error as Error).cause).not.toBeInstanceOf(TypeError);
      }
    };
    fc.assert(fc.property(text, check), { seed: 1, numRuns: 3000 });
  });
});

describe('numbers', () => {
  const long = fc.oneof(
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    fc.bigInt(-(2n ** 54n), 2n ** 54n),
    fc.bigInt(-99n, 99n),
  );

  test('whole ones are exact to 64 bits', () => {
    const template = compileTemplate(
      '${a:plus(${b})} ${a:minus(${b})} ${a:multiply(${b})} ${a:divide(${b})} ${a:mod(${b})} ${a:lt(${b})}',
    );
    const check = (a: bigint, b: bigint): void => {
      const exact = [a + b, a - b, a * b, a / b, a % b].map((result) => BigInt.asIntN(64, result));
      expect(template.evaluate(subject({ a: String(a), b: String(b) }))).toBe([...exact, a < b].join(' '));
    };
    fc.assert(fc.property(long, long.filter(Boolean), check), { seed: 1, numRuns: 3000 });
  });

  test('decimals are read as the nearest double', () => {
    const template = compileTemplate('${a:toDecimal()}');
    const check = (a: string): void => void expect(Number(template.evaluate(subject({ a })))).toBe(Number(a));
    fc.assert(fc.property(fc.stringMatching(/^\d{0,9}\.\d{1,10}$/), check), { seed: 1, numRuns: 2000 });
  });
});

test('the manual lists every function', () => {
  const manual = readFileSync(new URL('../../../docs/expression-language.md', import.meta.url), 'utf8');
  expect(functionNames.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
