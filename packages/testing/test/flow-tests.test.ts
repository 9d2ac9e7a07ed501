import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { receiver } from '../../headrace/test/pipeline-kit.ts';
import { canonicalJson } from '../src/flow-tests/json.ts';
import { chainFlow, flowTests, formatCoverage, mergeCoverage, runFlow, testFlow } from '../src/index.ts';
import { folderWith } from './kit.ts';

/** Its hosts do not exist, and Headrace has no PutHDFS. */
const ENRICH = `version: 1
name: Enrich
steps:
  - name: Take
    GetFile: { Input Directory: $HERE/in }
    routes: { success: Look up }
  - name: Look up
    InvokeHTTP: { HTTP URL: 'http://api.invalid/\${filename}' }
    routes: { Response: Stamp, Retry: Look up, No Retry: Failed, Failure: Failed, Original: drop }
  - name: Stamp
    UpdateAttribute: { day: "\${now():format('yyyy-MM-dd')}", id: '\${UUID()}', luck: '\${random()}' }
    routes: { success: Save }
  - name: Save
    PutFile: { Directory: '$HERE/out/\${day}' }
    routes: { success: Archive, failure: Failed }
  - name: Archive
    org.apache.nifi.processors.hadoop.PutHDFS: {}
    routes: { success: drop, failure: Failed }
  - name: Failed
    output: { failure: true }
`;

function enrich() {
  const path = folderWith({ 'flow.yaml': ENRICH, 'in/real.txt': 'real' });
  const base = { flow: path('flow.yaml'), input: { content: 'a' }, mock: { 'Look up': { json: { n: 1 } } } };
  return { path, base, failure: (more) => testFlow({ ...base, ...more }).then(() => 'It passed.', String) };
}

describe('the outside', () => {
  test('is neither read nor written, and a mock shows what its properties come to', async () => {
    const { path, base } = enrich();
    await testFlow({
      ...base,
      clock: '2031-05-06T12:00:00Z',
      expect: {
        'Look up': [{ content: 'a', properties: { 'HTTP URL': 'http://api.invalid/input-1' } }],
        Save: [{ json: { n: 1 }, properties: { Directory: path('out/2031-05-06') } }],
        'Save -> Archive': 1,
        'Archive:success': 1,
      },
    });
    expect(readdirSync(path(), { recursive: true }).sort()).toEqual(['flow.yaml', 'in', 'in/real.txt']);
  });

  test('is touched by what is called real', async () => {
    const { path, base } = enrich();
    await testFlow({ ...base, real: ['PutFile'] });
    expect(readFileSync(path('out/2025-01-01/input-1'), 'utf8')).toBe('{"n":1}');
  });

  test('is not made up: a call that feeds others needs an answer', async () => {
    expect(await enrich().failure({ mock: {}, rollback: true })).toContain(
      'Data reached "Look up", which touches the outside.',
    );
  });

  test('is not reached through a service, which can be replaced', async () => {
    const flow = await chainFlow({
      steps: [{ type: 'LookupAttribute', properties: { 'Lookup Service': 'names', name: '${id}' } }],
      services: {
        names: {
          type: 'SimpleDatabaseLookupService',
          properties: {
            'Database Connection Pooling Service': 'pool',
            'Table Name': 't',
            'Lookup Key Column': 'k',
            'Lookup Value Column': 'v',
          },
        },
        pool: {
          type: 'DBCPConnectionPool',
          properties: { 'Database Connection URL': 'jdbc:postgresql://db.invalid/x' },
        },
      },
    });
    const input = { attributes: { id: '7' } };
    await expect(runFlow({ flow, input })).rejects.toThrow('touches the outside through "names"');
    const replace = { names: { type: 'SimpleKeyValueLookupService', properties: { 7: 'Ada' } } };
    await testFlow({ flow, input, replace, expect: { '1.matched': { attributes: { name: 'Ada' } } } });
  });

  test('is not asked for a file at a URL, unless the test allows it', async () => {
    const { port, requests } = await receiver((_, response) => response.end('{"type":"object"}'));
    const url = `http://127.0.0.1:${port}/file`;
    const input = { content: '{}' };
    const reading = await chainFlow({
      steps: [{ type: 'ConvertRecord', properties: { 'Record Reader': 'grok', 'Record Writer': 'json' } }],
      services: {
        grok: { type: 'GrokReader', properties: { 'Grok Expressions': url } },
        json: { type: 'JsonRecordSetWriter' },
      },
    });
    await expect(runFlow({ flow: reading, input })).rejects.toThrow('touches the outside through "grok"');
    const flow = await chainFlow({ steps: [{ type: 'ValidateJson', properties: { 'JSON Schema': url } }] });
    await expect(runFlow({ flow, input })).rejects.toThrow('"ValidateJson", which touches the outside');
    expect(requests).toEqual([]);
    await testFlow({ flow, input, real: ['ValidateJson'], expect: { '1.valid': 1 } });
    expect(requests).toHaveLength(1);
  });

  test('has no cache in it: clients of one server share an empty one', async () => {
    const client = { type: 'MapCacheClientService', properties: { 'Server Hostname': 'cache.invalid' } };
    const signal = (cache) => ({ 'Release Signal Identifier': 'go', 'Distributed Cache Service': cache });
    const flow = await chainFlow({
      steps: [
        { type: 'Notify', properties: signal('a'), next: 'success' },
        { type: 'Wait', properties: signal('b') },
      ],
      services: { a: client, b: client },
    });
    await testFlow({ flow, input: { content: 'x' }, expect: { '2.success': 1 } });
  });
});

test('answers apply in turn, and by condition', async () => {
  const { base } = enrich();
  await testFlow({
    ...base,
    input: [{ content: 'a' }, { content: 'b', attributes: { bad: 'true' } }],
    mock: {
      InvokeHTTP: [
        { route: 'Retry', times: 2 },
        { when: '${bad}', route: 'No Retry' },
        { attributes: { seen: '${filename}' } },
      ],
    },
    rollback: '"input-2" reached the failure port',
    expect: { 'Look up': 4, Save: [{ attributes: { seen: 'input-1' } }], Failed: [{ content: 'b' }] },
  });
});

test('a mock may be a function, or throw', async () => {
  const { base } = enrich();
  const run = await runFlow({
    ...base,
    mock: { 'Look up': ({ content }) => ({ content: content.toUpperCase() }), Save: { error: 'Disk full' } },
  });
  expect([run.at('Save')[0].content, run.rollback]).toEqual(['A', 'Save: Disk full']);
});

test("the engine's retries take no time, and only the last attempt is routed", async () => {
  const options = { retry: { relationships: ['failure'], count: 3 }, penaltyDuration: '1 hour' };
  const flow = await chainFlow({ steps: [{ type: 'PutFile', properties: { Directory: 'x' }, options }] });
  await testFlow({
    flow,
    input: {},
    mock: { PutFile: { route: 'failure', times: 3 } },
    expect: { '1.success': 1, 'PutFile:failure': 0 },
  });
});

test('the ports of inner groups can be fed and watched, and nothing expires', async () => {
  const link = (from, to, relationships = []) => ({
    identifier: from + to,
    source: { id: from },
    destination: { id: to },
    selectedRelationships: relationships,
    flowFileExpiration: '1 hour',
  });
  const inner = {
    identifier: 'g',
    name: 'Inner',
    inputPorts: [{ identifier: 'gi', name: 'In' }],
    outputPorts: [{ identifier: 'go', name: 'Out' }],
    processors: [{ identifier: 'p', name: 'Mark', type: 'UpdateAttribute', properties: { a: '1' } }],
    connections: [link('gi', 'p'), link('p', 'go', ['success'])],
  };
  const ports = { inputPorts: [{ identifier: 'i', name: 'In' }], outputPorts: [{ identifier: 'o', name: 'Out' }] };
  const flow = {
    flowContents: {
      identifier: 'r',
      name: 'R',
      ...ports,
      processGroups: [inner],
      connections: [link('i', 'gi'), link('go', 'o')],
    },
  };
  await testFlow({
    flow,
    input: [{ to: 'In' }, { to: 'Inner / In' }, { to: 'Inner / Out' }],
    expect: {
      In: 1,
      'Inner / In': 2,
      Mark: 2,
      'Inner / Out': 3,
      Out: [{ attributes: { a: '1' } }, {}, { attributes: { a: null } }],
    },
  });
});

test('UUIDs and random numbers repeat, even in runs that overlap', async () => {
  const { base } = enrich();
  const runs = await Promise.all([0, 0, 1].map((seed) => runFlow({ ...base, seed })));
  const [first, second, other] = runs.map((run) => run.at('Save')[0].attributes);
  expect(second).toEqual(first);
  expect(other.luck).not.toBe(first.luck);
});

test.each([
  [
    { expect: { Save: 2 } },
    'Save: expected 2 FlowFiles, but got 1.\n  "{\\"n\\":1}"\n\nWhere the data went:\n    1  Take:success',
  ],
  [{ expect: { Failed: { contains: 'x' } } }, 'Failed: expected data, but got none.'],
  [{ expect: { Save: { json: { n: 2 } } } }, '-   "n": 2\n    +   "n": 1'],
  [{ expect: { Save: { records: [{ n: '1' }] } } }, '-     "n": "1"'],
  [{ expect: { 'Look up': { content: 'a\n' } } }, '- "a\\n"\n    + "a"'],
  [{ expect: { 'Look up': { content: Buffer.of(255) } } }, 'content in hex'],
  [{ expect: { 'Look up': { json: 1 } } }, 'cannot be read as JSON: "a"'],
  [{ expect: { Save: { contains: 'z', matches: '^z' } } }, 'lacks "z": "{\\"n\\":1}"\n  The content does not match ^z'],
  [{ expect: { Save: { attributes: { lucky: '1' } } } }, 'attribute "lucky": expected "1", but got none. Did you mean'],
  [{ expect: { Stamp: { properties: { day: null } } } }, 'only at a processor that is mocked'],
  [{ rollback: true }, 'was to roll back, but it committed'],
  [{ mock: { 'Look up': { route: 'Failure' } } }, 'The flow rolled back: "input-1" reached the failure port'],
  [{ expect: { Safe: 0 } }, 'no processor or port "Safe". Did you mean'],
  [{ expect: { 'Save:sucess': 0 } }, 'has no relationship "sucess"'],
  [{ mock: { Lookup: {} } }, '"mock" names "Lookup"'],
  [{ mock: { Take: { content: 'x' } } }, '"Take" is a source'],
  [{ set: { Stamp: { day: '${a:nonsense()}' } } }, 'bad expression'],
  [
    { mock: { 'Look up': { route: 'Retry' } }, timeout: '300 ms' },
    'had not ended after 300 ms. "Look up" got the most',
  ],
])('%j fails', async (more, message) => expect(await enrich().failure(more)).toContain(message));

test.each([
  ['CSV', 'a,b\n1,x\n'],
  ['JSON lines', '{"b":"x","a":1.0}\n'],
  ['XML', '<all><row><a>1</a><b>x</b></row></all>'],
])('records are read from %s', async (_, content) => {
  await testFlow({ ...enrich().base, input: { content }, expect: { 'Look up': { records: [{ a: 1, b: 'x' }] } } });
});

test('JSON is compared by meaning, to the last digit', () => {
  expect(canonicalJson('{"b":"n1","a":1.50}')).toBe(canonicalJson('{"a":15e-1,"b":"n1"}'));
  expect(canonicalJson('[9007199254740993, "s", 100]')).toBe('[\n  9007199254740993,\n  "s",\n  100\n]');
});

test('coverage names what no run reached', async () => {
  const { base } = enrich();
  const runs = [
    await runFlow({ ...base, input: { to: 'Save' } }),
    await runFlow({ ...base, input: { to: 'Look up' }, mock: { InvokeHTTP: { route: 'Failure' } } }),
  ];
  const lines = formatCoverage(mergeCoverage(runs.map(({ coverage }) => coverage))[0]).split('\n');
  expect(lines[0]).toContain('3 of 5 processors and 2 of 9 relationships');
  expect(lines).toEqual(
    expect.arrayContaining(['  not reached  Stamp', '  not taken    Look up: Response, Retry, No Retry']),
  );
});

describe('test files', () => {
  const head = 'version: 1\nflow: flow.yaml\ntests:\n  - name: one\n';
  const suite = (text) => folderWith({ 'flow.yaml': ENRICH, 'a.test.yaml': text });

  test('a snapshot is written only when asked for, and then holds the flow to it', async () => {
    const path = suite(
      `\ufeff${head}    input: { to: Stamp, content: "a\\r\\n", attributes: { zip: 007, password: hush } }\n    snapshot: true\n`.replaceAll(
        '\n',
        '\r\n',
      ),
    );
    const run = (update) => flowTests(path(), { update })[0].run();
    await expect(run(false)).rejects.toThrow('There is no snapshot yet');
    expect(existsSync(path('a.test.snap.yaml'))).toBe(false);
    expect([
      (await run(true)).hasNewSnapshot,
      (await run(true)).hasNewSnapshot,
      (await run(false)).hasNewSnapshot,
    ]).toEqual([true, false, false]);
    expect(readFileSync(path('a.test.snap.yaml'), 'utf8')).toMatch(/password: "\*+"[^]*zip: "007"/);
    writeFileSync(path('flow.yaml'), readFileSync(path('flow.yaml'), 'utf8').replace('yyyy-MM-dd', 'yyyy'));
    await expect(run(false)).rejects.toThrow(/- +day: 2025-01-01\n +\+ +day: "2025"/);
  });

  test.each([
    [`${head}    expects: {}`, 'a.test.yaml:5:5: error: "tests[0].expects" is not a known key. Did you mean'],
    [head, 'checks nothing'],
    [`${head}    expect: { Save: some }`, 'must be a whole number'],
    [`${head}    input: { file: absent.csv }`, 'absent.csv, which does not exist'],
    [`${head}    input: { content: a, json: 1 }`, 'has both content and json'],
    [`${head}    clock: yesterday`, 'expected a time with its zone'],
    [`${head}    snapshot: true\n  - { name: one, snapshot: true }`, 'the name of an earlier test'],
    [head.replace('1', '2'), 'must say "version: 1"'],
  ])('%j is refused', (text, message) => expect(() => flowTests(suite(text)())).toThrow(message));
});
