import { Secret } from '@headrace/sdk';
import { expect, it } from 'vitest';
import { diffFlows } from '../diff/index.ts';
import { ANNOTATION_DATA, flowFromJson, makeGroup } from '../index.ts';
import { connect, flowOf, processor } from '../test-flows.ts';
import { type Describe, flowToJson, omissions } from './index.ts';

const bundle = { group: 'org.example', artifact: 'steps', version: '1.0' };
const describeType: Describe = () => ({ bundle, refersToService: (name) => name === 'Reader' });

const flow = flowOf(
  {
    parameterContext: 'Main',
    services: [processor('csv', { name: 'CSV' })],
    inputPorts: [{ id: 'in', name: 'In' }],
    processors: [
      processor('a', {
        properties: { Reader: 'CSV', Text: 'csv', Password: '#{key}', [ANNOTATION_DATA]: '<criteria/>' },
        sensitive: ['Password'],
        schedule: { cron: '0 0 * * * ?' },
        retry: { relationships: ['failure'], count: 2, backoff: 'yield' },
      }),
    ],
    groups: [
      makeGroup({
        id: 'g',
        name: 'Inner',
        batchOutput: true,
        inputPorts: [{ id: 'p', name: 'P' }],
        outputPorts: [{ id: 'bad', name: 'Bad', failure: true }],
      }),
    ],
    remoteGroups: [
      {
        id: 'r',
        name: 'Far',
        urls: ['https://example.org/nifi'],
        inputPorts: [{ id: 'far', name: 'Far', batch: { count: 5 } }],
        outputPorts: [],
      },
    ],
    connections: [
      connect('in', 'a'),
      connect('a', 'a', 'retry'),
      connect('a', 'p', 'success'),
      connect('a', 'far', 'success'),
    ],
  },
  {
    parameterContexts: [
      { name: 'Main', inherits: ['Base'], parameters: [{ name: 'key', value: null, sensitive: true }] },
    ],
  },
);

it('writes a definition that reads back as the same flow', () => {
  expect(diffFlows(flow, flowFromJson(flowToJson(flow, describeType))).changes).toEqual([]);
});

it('tells NiFi what a Flow leaves unsaid', () => {
  const json = flowToJson(flow, describeType);
  const service = flowFromJson(json).root.services[0]!.id;
  expect(service).toMatch(/^[\da-f-]{36}$/);
  expect(json.flowContents).toMatchObject({
    processors: [
      {
        bundle,
        properties: { Reader: service, Text: 'csv' },
        propertyDescriptors: { Reader: { identifiesControllerService: true }, Password: { sensitive: true } },
        annotationData: '<criteria/>',
      },
    ],
    connections: [
      { source: { type: 'INPUT_PORT' }, selectedRelationships: [''], bends: [] },
      { bends: [expect.anything(), expect.anything()] },
      { destination: { type: 'INPUT_PORT' } },
      { destination: { type: 'REMOTE_INPUT_PORT' } },
    ],
  });
});

it('lays out downwards, beside what has a position', () => {
  const processors = [
    processor('c'),
    processor('b'),
    processor('a'),
    processor('fixed', { position: { x: 100, y: 7 } }),
  ];
  const connections = [connect('a', 'b'), connect('b', 'c'), connect('c', 'b'), connect('a', 'c')];
  const [c, b, a, fixed] = flowFromJson(flowToJson(flowOf({ processors, connections }))).root.processors.map(
    ({ position }) => position!,
  );
  expect(fixed).toEqual({ x: 100, y: 7 });
  expect(a!.x).toBeGreaterThan(500);
  expect(a!.y).toBeLessThan(Math.min(b!.y, c!.y));
  expect(b).not.toEqual(c);
});

it('leaves out sensitive values, and says so', () => {
  const parameters = [{ name: 'key', value: 'open-sesame', sensitive: true }];
  const secret = flowOf(
    { processors: [processor('a', { properties: { Password: new Secret('open-barley') } })] },
    { parameterContexts: [{ name: 'Main', inherits: [], parameters }] },
  );
  expect(JSON.stringify(flowToJson(secret))).not.toMatch(/open-|\*/);
  expect(omissions(secret)).toEqual([
    expect.stringContaining('"Password" of "a"'),
    expect.stringContaining('parameter "key"'),
  ]);
});

it('refuses a connection that NiFi could not import', () => {
  expect(() => flowToJson(flowOf({ processors: [processor('a')], connections: [connect('a', 'elsewhere')] }))).toThrow(
    /"elsewhere"/,
  );
});
