import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineParameterProvider, loadFlow, property, Secret, validateFlow } from 'headrace';
import { describe, expect, test } from 'vitest';
import { append, flowOf, group, processor, scratch, start, texts } from './kit.ts';

const line = (step, more) => ({
  processors: { step },
  inputs: ['In'],
  outputs: ['Out'],
  links: ['In > step', 'step > Out'],
  ...more,
});
const appending = (Text, more) => line({ type: 'Append', properties: { Text } }, more);
const context = (name, parameters, inherits = []) => ({
  name,
  inherits,
  parameters: Object.entries(parameters).map(([name, value]) => ({ name, value })),
});
const problemsOf = async (flow, options) =>
  (await validateFlow(flow, { components: [append], environment: {}, ...options })).map(
    ({ severity, code, message }) => `${severity} ${code} ${message}`,
  );
const answer = async (flow, options, components = [append]) =>
  texts(await (await start(flow, components, options)).process(''))[0];

describe('parameters', () => {
  const withParameter = (name, value) =>
    flowOf(appending(`#{${name}}`, { parameterContext: 'a:b' }), {
      parameterContexts: [context('a:b', { [name]: value })],
    });

  test('F12: one that names its context wins, then a bare one, the environment, and the flow', async () => {
    const flow = withParameter('p', 'flow');
    const scoped = { context: 'a:b', name: 'p', value: 'scoped' };
    const bare = { name: 'p', value: 'bare' };
    expect(await answer(flow, { parameters: [scoped, bare], environment: { p: 'env' } })).toBe('scoped');
    expect(await answer(flow, { parameters: [bare], environment: { p: 'env' } })).toBe('bare');
    expect(await answer(flow, { environment: { p: 'env', 'a:b:p': 'scoped env' } })).toBe('scoped env');
    expect(await answer(flow, { environment: { p: 'env' } })).toBe('env');
    expect(await answer(flow)).toBe('flow');
  });

  test("a shell's own variable only fills a gap", async () => {
    expect(await answer(withParameter('USER', 'app'), { environment: { USER: 'root' } })).toBe('app');
    expect(await answer(withParameter('USER', null), { environment: { USER: 'root' } })).toBe('root');
  });

  test('each group has its context, own values beat inherited, and earlier inherited beat later', async () => {
    const inner = group({
      id: 'inner',
      parameterContext: 'second',
      processors: { deep: { type: 'Append', properties: { Text: '#{b}' } } },
      inputs: ['Enter'],
      outputs: ['Leave'],
      links: ['Enter > deep', 'deep > Leave'],
    });
    const root = appending('#{a} #{b} #{alias} ##{a} ${#{a}:toUpper()} ', {
      parameterContext: 'main',
      groups: [inner],
      links: ['In > step', 'step > Enter', 'Leave > Out'],
    });
    const parameterContexts = [
      context('main', { a: 'own', alias: '#{b}' }, ['first', 'second']),
      context('first', { a: 'x', b: 'first' }),
      context('second', { b: 'second' }),
    ];
    expect(await answer(flowOf(root, { parameterContexts }))).toBe('own first first #{a} OWN second');
  });

  test('a template needs no context for them, and 1.x variables answer for attributes', async () => {
    expect(
      await answer(flowOf(appending('#{p} ${v}', { variables: { v: 'variable' } })), { parameters: { p: 'given' } }),
    ).toBe('given variable');
  });

  test('a provider is validated, and comes between the environment and the properties file', async () => {
    const provider = defineParameterProvider({
      type: 'Fixed',
      summary: 'Knows two parameters.',
      properties: { value: property.text('Value', { required: true }) },
      create: ({ value }) => ({ get: (_, name) => (name === 'c' ? undefined : value) }),
    });
    const folder = scratch();
    const definition = {
      parameterContexts: {
        main: { name: 'main', parameters: ['a', 'b', 'c'].map((name) => ({ name, value: 'flow' })) },
      },
      flowContents: {
        identifier: 'root',
        name: 'f',
        parameterContextName: 'main',
        inputPorts: [{ identifier: 'In', name: 'In' }],
        outputPorts: [{ identifier: 'Out', name: 'Out' }],
        processors: [{ identifier: 'p', name: 'p', type: 'Append', properties: { Text: '#{a} #{b} #{c}' } }],
        connections: [
          { identifier: '1', source: { id: 'In' }, destination: { id: 'p' } },
          { identifier: '2', source: { id: 'p' }, destination: { id: 'Out' }, selectedRelationships: ['success'] },
        ],
      },
    };
    const file = join(folder, 'flow.properties');
    const lines = [
      `flow.snapshot.contents=${JSON.stringify(definition)}`,
      'parameters.main.b=file',
      'parameters.main.c=file',
      'parameter.provider.x.type=Fixed',
    ];
    const write = () => writeFileSync(file, lines.map((text) => `nifi.stateless.${text}\n`).join(''));
    const options = { components: [append, provider], environment: { a: 'env' } };
    write();
    expect(await problemsOf(file, options)).toEqual([expect.stringContaining('"Value" is required')]);
    lines.push('parameter.provider.x.properties.Value=provider');
    write();
    const dataflow = await loadFlow(file, options);
    expect(texts(await dataflow.process(''))).toEqual(['env provider file']);
    await dataflow.close();
  });
});

describe('problems', () => {
  test('F13: all are reported at once, each with what was meant', async () => {
    const processors = {
      a: 'Apend',
      b: { type: 'Append', properties: { Txt: '' } },
      c: { type: 'Append', properties: { Text: '#{colour}' } },
      d: 'Append',
    };
    const links = ['In > a', 'a > b', 'b > c', 'c > d'];
    const flow = flowOf(
      { processors, inputs: ['In'], outputs: ['Failure'], links, parameterContext: 'main' },
      { parameterContexts: [context('main', { color: 'red' })] },
    );
    const options = {
      failurePorts: ['Failur'],
      parameters: { colr: 'x' },
      overrides: [{ component: 'zzz', property: 'Text', value: '' }],
    };
    expect(await problemsOf(flow, options)).toEqual([
      'error unknown-parameter The flow has no parameter "colr". Did you mean "color"?',
      'error unknown-name The failure port "Failur" is not an output port of the flow. Did you mean "Failure"?',
      'error unknown-type There is no processor of type Apend. Did you mean "Append"?',
      'error unknown-property There is no property "Txt". Did you mean "Text"?',
      'error unknown-parameter "Text" uses the parameter "colour", which is not defined. Did you mean "color"?',
      'error invalid-connection The relationship "success" leads nowhere. Connect it, or auto-terminate it to drop its data.',
      'error unknown-name --set names "zzz", but no enabled component has that name or identifier.',
    ]);
  });

  const login = processor('Login', undefined, {
    properties: {
      password: property.secret('Password', { required: true, formerly: 'db-password', expressions: 'environment' }),
    },
    create:
      ({ password }) =>
      () => {
        throw new Error(`refused ${password.reveal()}`);
      },
  });

  test('a missing password stops a run, with the flag to set it, but not a validation', async () => {
    const message = '"Password" is required. Set it with --set "step:Password=env{VARIABLE}".';
    expect(await problemsOf(flowOf(line('Login')), { components: [login] })).toEqual([
      `warning missing-secret ${message}`,
    ]);
    await expect(start(line('Login'), [login])).rejects.toThrow(message);
  });

  test.each(['hunter-#{2}-${x}', new Secret('hunter-$${3}')])(
    'a secret is taken literally, and masked in errors',
    async (value) => {
      const flow = flowOf(line({ type: 'Login', properties: { 'db-password': '#{p}' } }));
      await expect(answer(flow, { parameters: { p: value } }, [login])).rejects.toThrow(/^step: refused \*{8}$/);
    },
  );

  test('a processor that no data can reach only warns', async () => {
    const flow = flowOf(
      line('Append', { processors: { step: 'Append', stray: { type: 'Append', properties: { Nonsense: '' } } } }),
    );
    expect((await problemsOf(flow)).map((text) => text.split(' ')[0])).toEqual(['warning', 'warning', 'warning']);
    expect(await answer(flow)).toBe('!');
  });
});

describe('resource properties', () => {
  const folder = import.meta.dirname;
  const file = import.meta.filename;
  const kindsOf = (definition, Value) => {
    const reader = processor('Reader', undefined, {
      properties: { value: property.resource('Value', definition, { required: true }) },
      create:
        ({ value }) =>
        (flowFile, to) =>
          to.success(
            flowFile.withContent(
              (definition.multiple ? value.asResources() : [value.asResource()]).map(({ kind }) => kind).join(),
            ),
          ),
    });
    return answer(flowOf(line({ type: 'Reader', properties: { Value } })), {}, [reader]);
  };

  test.each([
    [{}, file, 'file'],
    [{ directory: true, multiple: true }, `${file}, ${folder}`, 'file,directory'],
    [{ file: false, url: true }, 'https://example.org/a', 'url'],
    [{ text: true }, file, 'file'],
    [{ text: true }, '// a comment, and more', 'text'],
  ])('%o takes %s', async (definition, value, kinds) => {
    expect(await kindsOf(definition, value)).toBe(kinds);
  });

  test.each([
    [{}, join(folder, 'absent'), 'does not exist'],
    [{}, folder, 'is a directory'],
    [{}, `${file},${file}`, 'not a list'],
    [{}, 'https://example.org/a', 'not a URL'],
    [{ file: false, url: true }, file, 'expected an http'],
  ])('%o refuses %s at load', async (definition, value, message) => {
    await expect(kindsOf(definition, value)).rejects.toThrow(message);
  });
});
