import { gzipSync } from 'node:zlib';
import { ConfigurationError, Secret } from '@headrace/sdk';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allGroups, ANNOTATION_DATA, flowFromJson, isUnfetched, readFlow } from '../index.ts';

const read = (text: string | Uint8Array) => readFlow(Buffer.from(text), 'flow.json');
const problemOf = (text: string | Uint8Array) =>
  read(text).then(
    () => undefined,
    (error: ConfigurationError) => error.problems[0],
  );

const convert = {
  identifier: 'convert',
  name: 'Convert',
  type: 'org.example.Convert',
  properties: {
    Reader: 'reader',
    Password: 'hunter2-in-clear',
    Key: 'enc{0a1b}',
    Token: '#{token}',
    Unset: null,
    Text: 'enc{x}',
  },
  propertyDescriptors: { Password: { sensitive: true }, Token: { sensitive: true }, Text: { sensitive: false } },
  annotationData: '<criteria/>',
  schedulingStrategy: 'CRON_DRIVEN',
  schedulingPeriod: '0 0 * * * ?',
  scheduledState: 'DISABLED',
  retriedRelationships: ['failure'],
  retryCount: 0,
  backoffMechanism: 'YIELD_PROCESSOR',
};
const inner = (identifier: string) => ({
  identifier,
  name: identifier,
  inputPorts: [{ identifier: 'in', name: 'In' }],
  processors: [convert],
  controllerServices: [{ identifier: 'reader', type: 'org.example.Reader', scheduledState: 'DISABLED' }],
  connections: [{ identifier: 'c', source: { id: 'in' }, destination: { id: 'convert' }, selectedRelationships: [''] }],
});
const definition = {
  flowContents: {
    ...inner('orders'),
    outputPorts: [{ identifier: 'bad', name: 'Bad', portFunction: 'FAILURE' }],
    variables: { region: 'eu' },
    flowFileOutboundPolicy: 'BATCH_OUTPUT',
  },
  parameterContexts: {
    Main: { inheritedParameterContexts: ['Base'], parameters: [{ name: 'token', sensitive: true, value: 'enc{ff}' }] },
  },
  externalControllerServices: { pool: { identifier: 'pool', name: 'Shared Pool' } },
};
const text = JSON.stringify(definition, null, 2);

describe('a flow definition', () => {
  it('keeps every setting that has a meaning', async () => {
    const flow = await read(text);
    expect(flow.root.processors[0]).toMatchObject({
      properties: {
        Reader: 'reader',
        Password: expect.any(Secret),
        Key: null,
        Token: '#{token}',
        Unset: null,
        Text: 'enc{x}',
        [ANNOTATION_DATA]: '<criteria/>',
      },
      sensitive: ['Password', 'Key', 'Token'],
      schedule: { cron: '0 0 * * * ?' },
      retry: { relationships: ['failure'], count: 0, backoff: 'yield' },
      disabled: true,
    });
    expect(flow.root).toMatchObject({
      variables: { region: 'eu' },
      batchOutput: true,
      outputPorts: [{ failure: true }],
    });
    expect(flow.root.connections[0]).toMatchObject({ from: 'in', to: 'convert', relationships: [] });
    expect(flow.root.services[0]!.disabled).toBeUndefined();
    expect(flow.parameterContexts).toEqual([
      { name: 'Main', inherits: ['Base'], parameters: [{ name: 'token', value: null, sensitive: true }] },
    ]);
    expect(flow.externalServices).toEqual({ pool: 'Shared Pool' });
  });

  it.each([
    ['a byte order mark and CRLF', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['gzip', gzipSync(text)],
  ])('reads the same with %s', async (_, bytes) => {
    expect(await read(bytes)).toEqual(await read(text));
  });

  it.each([
    { header: {}, content: { flowSnapshot: definition } },
    { header: {}, content: definition.flowContents },
    { versionedFlowSnapshot: definition },
  ])('is found inside a wrapper (%#)', (wrapped) =>
    expect(flowFromJson(wrapped).root).toEqual(flowFromJson(definition).root),
  );

  it('gives places, and numbers as they were written', async () => {
    const { root } = await read(
      '{"flowContents": {"comments": "{[\\"", "processors": [\n  {"identifier": "a", "type": "A"},\n   {"identifier": "b", "type": "B", "properties": {"x": 1.10, "y": 12345678901234567890, "__proto__": true}}]}}',
    );
    expect({ ...root.processors[1]!.place }).toEqual({ file: 'flow.json', line: 3, column: 4 });
    expect(Object.entries(root.processors[1]!.properties)).toEqual([
      ['x', '1.10'],
      ['y', '12345678901234567890'],
      ['__proto__', 'true'],
    ]);
  });

  it('tells apart the copies of a group that was imported twice, whatever their order', () => {
    const link = { identifier: 'link', source: { id: 'funnel' }, destination: { id: 'in', groupId: 'right' } };
    for (const names of [
      ['left', 'right'],
      ['right', 'left'],
    ]) {
      const { root } = flowFromJson({
        flowContents: { funnels: [{ identifier: 'funnel' }], connections: [link], processGroups: names.map(inner) },
      });
      expect(root.connections[0]!.to).toBe('in@right');
      for (const { name, connections, processors, services } of allGroups(root).slice(1)) {
        expect(connections[0]).toMatchObject({ from: `in@${name}`, to: `convert@${name}` });
        expect([processors[0]!.properties.Reader, services[0]!.id]).toEqual([`reader@${name}`, `reader@${name}`]);
      }
    }
  });

  it('knows the ports of a group that is still in a registry', () => {
    const versionedFlowCoordinates = { registryUrl: 'https://example.org', bucketId: 'b', flowId: 'f', version: 3 };
    const connections = [{ source: { id: 'funnel' }, destination: { id: 'p', name: 'Start', groupId: 'g' } }];
    const [group] = flowFromJson({
      flowContents: { connections, processGroups: [{ identifier: 'g', versionedFlowCoordinates }] },
    }).root.groups;
    expect(group).toMatchObject({ versioned: { version: '3' }, inputPorts: [{ id: 'p', name: 'Start' }] });
    expect(isUnfetched(group!)).toBe(true);
  });
});

it("reads a NiFi's own flow.json, with its top-level services and tasks", () => {
  const flow = flowFromJson({
    rootGroup: {
      identifier: 'r',
      processors: [{ identifier: 'p', type: 'A', properties: { One: 'live', Two: 'versioned' } }],
    },
    controllerServices: [{ identifier: 'versioned', instanceIdentifier: 'live', type: 'Pool' }],
    reportingTasks: [{ identifier: 't', type: 'Report', schedulingPeriod: '1 min' }],
    parameterContexts: [{ name: 'Main', parameters: [{ name: 'a', value: '' }] }],
  });
  expect(flow.root.services[0]!.id).toBe('live');
  expect(flow.root.processors[0]!.properties).toEqual({ One: 'live', Two: 'live' });
  expect(flow.reportingTasks).toMatchObject([{ name: 'Report', frequency: '1 min' }]);
  expect(flow.parameterContexts[0]!.parameters).toEqual([{ name: 'a', value: '' }]);
});

describe('a file that does not load', () => {
  const nested = `{"flowContents":${'{"identifier":"g","processGroups":['.repeat(200)}${']}'.repeat(200)}}`;
  it.each([
    ['', /is empty/, undefined],
    ['name: orders', /neither JSON nor XML/, undefined],
    ['[1]', /no "flowContents"/, undefined],
    ['{\n"flowContents": {,}}', /not valid JSON/, 2],
    ['{"flowContents":\n{"processors": {}}}', /flowContents.processors must be a list, but is an object/, 2],
    ['{"flowContents": {"processors": [\n\n{"identifier": "a"}]}}', /processors\[0\].type is missing/, 3],
    ['{"flowContents": {"funnels": [{"identifier": "a"},\n{"identifier": "a"}]}}', /another component/, 2],
    ['{"flowContents": {"outputPorts": [{"identifier": "a", "portFunction": "FAIL"}]}}', /"FAIL".*FAILURE/, 1],
    [nested, /deeper than 100/, 1],
    [gzipSync(text).subarray(0, 40), /gzip data is damaged/, undefined],
    [Buffer.from('{"é": 1}', 'latin1'), /not UTF-8/, undefined],
  ])('says why and where (%#)', async (input, message, line) => {
    const problem = await problemOf(input);
    expect(problem).toMatchObject({
      code: 'unreadable-flow',
      file: 'flow.json',
      message: expect.stringMatching(message),
    });
    expect(problem!.line).toBe(line);
  });

  it('never crashes, whichever value is replaced by whatever', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(90), fc.jsonValue({ maxDepth: 2 }), async (target, replacement) => {
        let count = 0;
        const damaged = JSON.stringify(definition, (_, value: unknown) => (count++ === target ? replacement : value));
        const outcome = await read(damaged).then(JSON.stringify, (error: unknown) => error);
        expect(typeof outcome === 'string' || outcome instanceof ConfigurationError).toBe(true);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
