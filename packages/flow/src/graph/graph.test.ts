import { Secret } from '@headrace/sdk';
import { parseXml, type XmlElement } from '@headrace/sdk/xml';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { makeGroup } from '../index.ts';
import { connect, flowOf, processor } from '../test-flows.ts';
import { elementId, flowToDot, flowToMermaid, flowToSvg } from './index.ts';

const descendants = (element: XmlElement): XmlElement[] => [element, ...element.elements.flatMap(descendants)];
const elementsOf = (svg: string) => descendants(parseXml(svg, 'flow.svg'));
/** The lines of text of each element of the flow. */
const figuresOf = (svg: string) =>
  new Map(
    elementsOf(svg).flatMap((each) =>
      'data-id' in each.attributes ? [[each.attributes['data-id'], each.texts('text')]] : [],
    ),
  );

const flow = flowOf({
  processors: [processor('get', { name: 'Get orders' })],
  services: [processor('pool', { name: 'Pool' })],
  connections: [connect('get', 'in', 'success'), connect('get', 'get', 'failure')],
  groups: [
    makeGroup({
      id: 'g',
      name: 'Store',
      inputPorts: [{ id: 'in', name: 'In' }],
      processors: [processor('put')],
      connections: [connect('in', 'put')],
    }),
  ],
});

it('draws every element under its identifier, with its marks', async () => {
  const svg = await flowToSvg(flow, { marks: new Map([['get', { highlight: 'failed', note: '3 failed' }]]) });
  expect(Object.fromEntries(figuresOf(svg))).toEqual({
    get: ['Get orders', 'Step', '3 failed'],
    pool: ['Pool', 'Step'],
    g: ['Store'],
    in: ['In'],
    put: ['put', 'Step'],
    'get>in>success': ['success'],
    'get>get>failure': ['failure'],
    'in>put': [],
  });
  expect(svg).toContain(`<g id="${elementId('get')}" data-id="get" class="node source failed">`);
});

it('closes the groups below a depth', async () => {
  const figures = figuresOf(await flowToSvg(flow, { depth: 0, services: false }));
  expect([...figures.keys()].toSorted((a, b) => a.localeCompare(b))).toEqual([
    'g',
    'get',
    'get>get>failure',
    'get>in>success',
  ]);
  expect(figures.get('g')).toEqual(['Store', '1 processor']);
});

it('writes Mermaid', () => {
  const lines = flowToMermaid(flow, { direction: 'right' }).split('\n');
  expect(lines[0]).toBe('flowchart LR');
  expect(lines).toEqual(
    expect.arrayContaining([
      '  n1("Get orders<br>Step"):::source',
      '  n1 -->|"success"| n3',
      '  n1 -.->|"failure"| n1',
      '  subgraph n6 ["Store"]',
    ]),
  );
});

it('shows no secret', () => {
  const name = `Log in with ${new Secret('sesame-1234').reveal()}`;
  expect(flowToDot(flowOf({ processors: [processor('a', { name })] }))).not.toContain('sesame');
});

it("keeps users' text as text", async () => {
  const tricky = fc.constantFrom(
    '<b>',
    '"',
    "'",
    '&',
    '&amp;',
    '&#60;',
    '\\N',
    '\\',
    ']',
    '-->',
    '%%',
    '`',
    '#35;',
    '$&',
    'é',
    '日',
    '😀',
    'x',
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: tricky, minLength: 1, maxLength: 4 }), async (name) => {
      const id = `id ${name}`;
      const group = makeGroup({
        id: 'g',
        name,
        processors: [processor(id, { name, type: name })],
        connections: [connect(id, id, name)],
      });
      const named = flowOf({ groups: [group] }, { name });
      expect([...figuresOf(await flowToSvg(named))]).toEqual([
        ['g', [name]],
        [id, [name]],
        [`${id}>${id}>${name}`, [name]],
      ]);
      for (const [, label] of flowToMermaid(named).matchAll(/"(.*)"/g)) {
        expect(label).not.toMatch(/["<>`%&\\]/);
        expect(label!.replace(/#(\d+);/g, (_, code: string) => String.fromCodePoint(Number(code)))).toBe(name);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

it('draws any graph whole, loops and unconnected parts included', async () => {
  const groupOfEach = fc.array(fc.nat(3), { maxLength: 25, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      groupOfEach,
      fc.array(fc.tuple(fc.nat(24), fc.nat(24)), { maxLength: 40, size: 'max' }),
      async (owners, pairs) => {
        const members = (owner: number) =>
          owners.flatMap((each, index) => (each === owner ? processor(`p${index}`) : []));
        const group = (owner: number, ...groups: ReturnType<typeof makeGroup>[]) =>
          makeGroup({ id: `g${owner}`, name: 'Group', processors: members(owner), groups });
        const connections = pairs
          .filter((pair) => pair.every((end) => end < owners.length))
          .map(([from, to], index) => connect(`p${from}`, `p${to}`, `r${index}`));
        const figures = figuresOf(
          await flowToSvg(flowOf({ processors: members(0), groups: [group(1, group(2)), group(3)], connections })),
        );
        for (const { id, relationships } of connections) expect(figures.get(id)).toEqual(relationships);
        expect([...figures.keys()].filter((id) => /^p\d+$/.test(id))).toHaveLength(owners.length);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

it('gives each line in a box its length, so that a wider font stays inside', async () => {
  const lines = elementsOf(await flowToSvg(flowOf({ processors: [processor('a', { name: 'A rather long name' })] })))
    .filter(({ attributes }) => 'textLength' in attributes)
    .map(({ attributes }) => ({ x: Number(attributes.x), length: Number(attributes.textLength) }));
  expect(lines).toHaveLength(2);
  expect(lines[0].length).toBeGreaterThan(3 * lines[1].length);
  expect(lines[0].x + lines[0].length / 2).toBeCloseTo(lines[1].x + lines[1].length / 2, 0);
});
