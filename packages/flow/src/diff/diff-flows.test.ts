import { Secret } from '@headrace/sdk';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Flow, makeGroup } from '../index.ts';
import { connect, flowOf, processor } from '../test-flows.ts';
import { diffFlows, type DiffOptions, formatDiff, overlayDiff } from './index.ts';

const text = (before: Flow, after: Flow, options?: DiffOptions) => formatDiff(diffFlows(before, after, options));
const single = (parts: Parameters<typeof processor>[1]) => flowOf({ processors: [processor('a', parts)] });

const before = flowOf({
  processors: [processor('get', { properties: { Directory: '/in', Script: 'a\nb\nc' } }), processor('log')],
  connections: [connect('get', 'log', 'success')],
});
const after = flowOf({
  processors: [processor('get', { name: 'Fetch', properties: { Directory: '/new ', Script: 'a\nB\nc' } })],
  groups: [makeGroup({ id: 'g', name: 'Store', inputPorts: [{ id: 'log', name: 'In' }] })],
  connections: [connect('get', 'log', 'success')],
});

it('says what changed', () => {
  expect(text(before, after).split('\n')).toEqual([
    '+ group "Store"',
    '~ processor "Fetch" (Step)',
    '    name: get → Fetch',
    '    Directory: /in → "/new "',
    '    Script:',
    '      @@ line 1',
    '       a',
    '      -b',
    '      +B',
    '       c',
    '- processor "log" (Step)',
    '+ connection Fetch → Store/In',
    '    relationships: success',
    '- connection get → log',
    '    relationships: success',
    '',
    'In Store:',
    '+ input port "In"',
    '',
    '1 changed, 3 added, 2 removed',
    '',
  ]);
});

it('puts removed elements back for a picture of the changes', () => {
  const { flow, marks } = overlayDiff(before, after, diffFlows(before, after));
  expect(flow.root.processors.map(({ id }) => [id, marks.get(id)?.highlight])).toEqual([
    ['get', 'changed'],
    ['removed:log', 'removed'],
  ]);
  expect(flow.root.connections.map(({ id, to }) => [to, marks.get(id)?.highlight])).toEqual([
    ['log', 'added'],
    ['removed:log', 'removed'],
  ]);
});

it('sees no change in layout, order, defaults or spelling', () => {
  const plain = single({ autoTerminated: ['x', 'y'], yieldDuration: '1 min' });
  const spelt = single({
    id: 'other',
    type: 'Step',
    position: { x: 5, y: 5 },
    autoTerminated: ['y', 'x'],
    yieldDuration: '60 secs',
    penaltyDuration: '30 seconds',
    schedule: { period: '0 ms' },
    properties: { Unset: null },
  });
  expect(text(plain, spelt)).toBe('');
});

it('takes split connections for one, but not a second copy', () => {
  const wired = (...connections: string[][]) =>
    flowOf({
      processors: [processor('a'), processor('b')],
      connections: connections.map((names) => connect('a', 'b', ...names)),
    });
  expect(text(wired(['x', 'y']), wired(['y'], ['x']))).toBe('');
  expect(text(wired(['x']), wired(['x'], ['x']))).toContain('relationships: x → x, x');
});

it('follows references to services, by identifier or name', () => {
  const using = (reference: string, prefix: string) =>
    flowOf({
      processors: [processor('a', { properties: { Reader: reference } })],
      services: ['CSV', 'JSON'].map((name) => processor(prefix + name, { name })),
    });
  expect(text(using('1CSV', '1'), using('CSV', '2'))).toBe('');
  expect(text(using('1CSV', '1'), using('2JSON', '2'))).toContain('Reader: CSV → JSON');
});

it('reports that a sensitive value changed, and shows neither', () => {
  const withSecrets = (value: string, marked: boolean) => ({
    ...single({
      sensitive: marked ? ['Marked'] : [],
      properties: {
        Wrapped: new Secret(`w-${value}`),
        Marked: value,
        'db.password': value,
        URL: `https://me:${value}@example.org`,
      },
    }),
    parameterContexts: [{ name: 'Main', inherits: [], parameters: [{ name: 'pin', value, sensitive: marked }] }],
  });
  const diff = diffFlows(withSecrets('hush-old', false), withSecrets('hush-new', true));
  expect(diff.changes.flatMap(({ fields }) => fields.map(({ name }) => name))).toEqual([
    'pin',
    'sensitive',
    'Marked',
    'URL',
    'Wrapped',
    'db.password',
  ]);
  expect(JSON.stringify(diff) + formatDiff(diff)).not.toContain('hush');
});

it('says once that NiFi was upgraded', () => {
  const on = (version: string) =>
    flowOf({
      processors: ['a', 'b'].map((id) =>
        processor(id, { bundle: { group: 'org.apache.nifi', artifact: 'x', version } }),
      ),
    });
  expect(text(on('1.28.1'), on('2.9.0'))).toBe('~ flow "Orders"\n    NiFi version: 1.28.1 → 2.9.0\n\n1 changed\n');
});

it('compares what normalize returns', () => {
  const [old, current] = [single({ properties: { size: '1' } }), single({ properties: { Size: '1' } })];
  const normalize: DiffOptions['normalize'] = ({ properties: { size, ...rest }, ...component }) => ({
    ...component,
    properties: { Size: size ?? null, ...rest },
  });
  expect(text(old, current)).not.toBe('');
  expect(text(old, current, { normalize })).toBe('');
});

it('keeps control characters from the terminal', () => {
  expect(text(flowOf({}), single({ name: '\u001b[2J\nx' }))).toContain(String.raw`"\u001b[2J\u000ax"`);
});

it('pairs components of the same name by what they touch, when all identifiers differ', () => {
  const parents = fc.array(fc.nat(), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(parents, (choices) => {
      const tree = (prefix: string) => ({
        processors: [0, ...choices].map((_, index) => processor(prefix + index, { name: 'Same' })),
        connections: choices.map((choice, index) =>
          connect(prefix + (choice % (index + 1)), prefix + (index + 1), 'success'),
        ),
      });
      const other = tree('b');
      expect(text(flowOf(tree('a')), flowOf({ ...other, processors: other.processors.toReversed() }))).toBe('');
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('finds the one change among a thousand chains that are alike', () => {
  const chains = (prefix, odd) => {
    const starts = Array.from({ length: 1000 }, (_, index) => `${prefix}${index}`);
    return flowOf({
      processors: starts.flatMap((id, index) =>
        ['a', 'b', 'c'].map((name) =>
          processor(id + name, { name, properties: index === odd && name === 'b' ? { Size: '2' } : {} }),
        ),
      ),
      connections: starts.flatMap((id) => [
        connect(`${id}a`, `${id}b`, 'success'),
        connect(`${id}b`, `${id}c`, 'success'),
      ]),
    });
  };
  expect(text(chains('x', -1), chains('y', 700))).toBe(
    '~ processor "b" (Step)\n    Size: (not set) → 2\n\n1 changed\n',
  );
});
