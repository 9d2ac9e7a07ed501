import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bench, receiver } from './pipeline-kit.ts';

const HEAD = 'version: 1\nname: Test\n';
const TWO = `${HEAD}source:\n  collection:\n    elements: [one, two]\n`;
const TO_FILE = 'sink:\n  file:\n    dirPath: ${out}\n';

describe('operators', () => {
  test('a collection goes to the blackhole', async () => {
    const flow = await bench().load(`${TWO}sink:\n  blackhole: {}\n`);
    await flow.run();
    expect(flow.status()).toMatchObject({ committed: 1, counters: { 'Elements read': 2 } });
  });

  test('the definition wins over the secure file, and that over the plain one', async () => {
    const { run, written } = bench();
    const config = 'sink:\n  file:\n    delimiter: ";;"\n    dirPath: ${other}\n';
    await run(TWO + TO_FILE, { config });
    await run(`${TWO}sink: file\n`, { config, configSecure: 'sink:\n  file:\n    delimiter: "<|>"\n' });
    expect([written(), written('other')]).toEqual([['one;;two;;'], ['one<|>two<|>']]);
  });

  test('generate, scripts and windows keep values as they are', async () => {
    const { run, written } = bench();
    await run(
      `${HEAD}source:
  generate: { maxEventCount: "6", eventsPerBatch: 4, generator: "(n) => ({ n })" }
processors:
  - javascript:
      script: |
        function process({ n }) { return n === 2 ? null : \`#{\${n}}\`; }
  - tumbling-count-window: {}
${TO_FILE}`,
      { config: 'processors:\n  tumbling-count-window: { count: 2 }\n' },
    );
    expect(written()).toEqual(['["#{0}","#{1}"]\n["#{3}","#{4}"]\n["#{5}"]\n']);
  });

  test('a time window closes while the source goes on', async () => {
    const { load, written } = bench();
    const flow = await load(
      `${HEAD}source:\n  generate: { maxEventCount: 3, eventsPerBatch: 1, tps: 4 }\nprocessors:\n  - tumbling-time-window: { duration: PT0.02S }\n${TO_FILE}`,
    );
    await flow.run();
    const windows = written()[0]
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(windows.flat()).toEqual([0, 1, 2]);
    expect(windows.length).toBeGreaterThan(1);
  });

  test('windows on an endless source get to commit', async () => {
    const { load, written } = bench();
    const pipeline = `${HEAD}source:\n  generate: { eventsPerBatch: 7, tps: 700 }\nprocessors:\n  - tumbling-count-window: { count: 1009, duration: 30ms }\n${TO_FILE}`;
    const flow = await load(pipeline, { continuous: true });
    const stop = new AbortController();
    const running = flow.run({ stop: stop.signal });
    await expect.poll(() => flow.status().committed, { timeout: 30_000 }).toBeGreaterThan(1);
    stop.abort();
    await running;
    const numbers = written()[0]
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line));
    expect(numbers).toEqual([...numbers.keys()]);
    expect(numbers.length).toBeLessThan(7 * 1009);
  });

  test.each([
    ['CRLF and a mark', Buffer.from('\ufeffé\r\n\r\nb')],
    ['UTF-16', Buffer.from('\ufeffé\r\n\r\nb', 'utf16le')],
    ['big-endian UTF-16', Buffer.from('\ufeffé\n\nb\n', 'utf16le').swap16()],
  ])('the file source reads %s', async (what, bytes) => {
    const { run, write, written } = bench();
    await run(`${HEAD}source:\n  file:\n    path: ${write('in.txt', bytes)}\n${TO_FILE}`);
    expect(written()).toEqual(['é\n\nb\n']);
  });

  test('a failed element fails its batch, unless onError takes it', async () => {
    const { run, written } = bench();
    const failing = `${TWO}processors:\n  - javascript: { script: "(e) => { if (e === 'two') throw new Error('No twos'); return e; }" }\n${TO_FILE}`;
    await expect(run(failing)).rejects.toThrow(/No twos/);
    expect(written()).toEqual([]);
    await run(`${failing}onError: rejected\nsinks:\n  - name: rejected\n    file:\n      dirPath: \${other}\n`);
    expect([written(), written('other')]).toEqual([['one\n'], ['two\n']]);
  });

  test('logging sets the level', async () => {
    const { run, logs } = bench();
    const pipeline = `${TWO}processors:\n  - name: Chatty\n    javascript: { script: "(e, out, { log }) => log.debug(e)" }\nsink: blackhole\n`;
    await run(`${pipeline}logging: { globalLevel: ERROR, loggers: { Chatty: DEBUG } }\n`);
    await run(pipeline);
    expect(logs).toEqual(['one', 'two']);
  });
});

describe('the http sink', () => {
  const config = `sink:
  http:
    httpClient:
      address: "\${env:HOST:localhost}:\${env:PORT:9990}"
      minimalProtocol: HTTP_11
      connectTimeout: 10s
      requestTimeout: 10s
      maxContentSize: 100kb
      socket:
        SO_SNDBUF: "10240"
        SO_KEEPALIVE: "true"
    headers:
      Content-Type: application/json
      X-Note: "\${{ \${a} #{b} }}"
`;
  const send = (port, options = {}) =>
    bench().run(`${TWO}sink:\n  http: {}\n`, {
      config,
      environment: { HOST: '127.0.0.1', PORT: String(port) },
      ...options,
    });

  test('posts each string to /', async () => {
    const { port, lines, requests } = await receiver();
    await send(port, { configSecure: 'sink:\n  http:\n    headers:\n      Authorization: Bearer pa$${x:y}ss\n' });
    expect(lines()).toEqual(['POST / one', 'POST / two']);
    expect(requests[0].headers).toMatchObject({
      'content-type': 'application/json',
      'x-note': '${a} #{b}',
      authorization: 'Bearer pa$yss',
    });
  });

  test.each([302, 404, 503])('fails the batch on %i', async (status) => {
    const { port } = await receiver((request, response) => response.writeHead(status, { location: '/' }).end());
    await expect(send(port)).rejects.toThrow(String(status));
  });

  test('fails the batch on an answer above maxContentSize', async () => {
    const { port } = await receiver((request, response) => response.end(Buffer.alloc(200_000)));
    await expect(send(port)).rejects.toThrow(/more than 102400 bytes/);
  });
});

describe('interpolation', () => {
  const elements = async (list, options?) => {
    const { run, written } = bench();
    await run(`${HEAD}source:\n  collection:\n    elements: ${JSON.stringify(list)}\n${TO_FILE}`, options);
    return written()[0].split('\n').slice(0, -1);
  };

  test('fills in every form, and never scans a result', async () => {
    const list = [
      '${env:A}',
      '${env:B:x:y}',
      'us-${REGION}-1',
      '${C:}',
      '${{ not ${interpolated} string }}',
      '${secret:env:S}',
      '${secret:D:fallback-1}',
    ];
    expect(
      await elements(list, {
        environment: { A: '${REGION}', S: 'element-secret' },
        systemProperties: { REGION: 'east' },
      }),
    ).toEqual(['${REGION}', 'x:y', 'us-east-1', '', 'not ${interpolated} string', 'element-secret', 'fallback-1']);
  });

  test.each([
    ['a${secret:env:A}', /must be the whole value/],
    ['${env:MISSING}', /p.yaml:5:16: .*environment variable MISSING is not set/],
    ['${missing}', /--system-property missing=VALUE/],
  ])('refuses %s', (text, message) =>
    expect(elements([text], { environment: { A: 'a-value' } })).rejects.toThrow(message),
  );

  test('leaves expressions alone, and keeps any value from outside as text', async () => {
    const { load } = bench();
    const pipeline = `${HEAD}source: input
processors:
  - UpdateAttribute:
      made: "\${filename:toUpper()} \${env:VALUE} \${missing:default}"
sink: output
`;
    const pieces = fc.array(fc.constantFrom('$', '#', '{', '}', 'a', "'", '${a}', '#{a}'), { maxLength: 6 });
    for (const parts of fc.sample(pieces, { seed: 1, numRuns: 100 })) {
      const flow = await load(pipeline, { environment: { VALUE: parts.join('') } });
      const [{ flowFile }] = await flow.process('', { attributes: { filename: 'f' } });
      expect(flowFile.attribute('made')).toBe(`F ${parts.join('')} default`);
    }
  });

  test('validate needs no secret', async () => {
    const pipeline = `${TWO}processors:\n  - DuplicateFlowFile:\n      Number of Copies: \${aws:copies}\nsink:\n  http:\n    httpClient:\n      address: \${secret:env:ADDRESS}\n`;
    expect(await bench().problems(pipeline)).toEqual([
      expect.stringMatching(/^p.yaml:8:25: warning: .*AWS secret copies/),
      expect.stringMatching(/^p.yaml:12:16: warning: .*ADDRESS/),
    ]);
  });
});

describe('NiFi components', () => {
  test('groups, ports, services, parameters and branches', async () => {
    const { run, written } = bench();
    await run(
      `${HEAD}parameters: { word: unset }
resources:
  - { name: Reader, CSVReader: {} }
source:
  collection: { elements: ["n\\n1\\n", "n\\n2\\n"] }
processors:
  - name: To JSON
    group:
      resources:
        - { name: Writer, JsonRecordSetWriter: {} }
      source: input
      processors:
        - ConvertRecord: { Record Reader: Reader, Record Writer: Writer }
        - ReplaceText: { Search Value: n, Replacement Value: "#{word}" }
      sink: output
  - EvaluateJsonPath: { Destination: flowfile-attribute, n: "$[0].count" }
    routes: { unmatched: fail }
  - RouteOnAttribute: { first: "\${n:equals(1)}" }
    routes:
      first: [{ sink: { file: { dirPath: "\${other}" } } }, next]
      unmatched: next
${TO_FILE}`,
      { config: 'parameters: { word: count }' },
    );
    expect([written(), written('other')]).toEqual([['[{"count":1}]\n[{"count":2}]\n'], ['[{"count":1}]\n']]);
  });
});

describe('errors', () => {
  test.each([
    [
      `${TWO}sink:\n  file:\n    dirpath: x\n`,
      [
        'p.yaml:8:5: error: sink.file.dirpath is not a setting. Did you mean',
        'p.yaml:7:3: error: sink.file.dirPath is required',
      ],
    ],
    [`${TWO}sink:\n  stdot: {}\n`, ['p.yaml:7:3: error: sink cannot be "stdot". Did you mean']],
    [`${TWO}sinc: stdout\n`, ['p.yaml:6:1: error: sinc is not a setting']],
    [TWO, ['p.yaml:1:1: error: The file has no "sink"']],
    [`${TWO.replace('1', '2')}sink: stdout\n`, ['p.yaml:1:10: error: version cannot be "2"']],
    [`${TWO}sink:\n\tstdout: {}\n`, ['p.yaml:7:1: error: This is not valid YAML. Indent with spaces']],
    [
      `${HEAD}source:\n  generate: { tps: fast }\nsink: stdout\n`,
      ['p.yaml:4:20: error: source.generate.tps cannot be "fast"'],
    ],
    [
      `${TWO}processors:\n  - javascript: { script: "a b" }\nsink: stdout\n`,
      ['p.yaml:7:27: error: processors[0].javascript.script is not a valid script'],
    ],
    [
      `${TWO}processors:\n  - RouteOnAttribute: { a: x }\n    routes: { a: next }\nsink: stdout\n`,
      ['p.yaml:7:5: error: processors[0] does not say where "unmatched" goes'],
    ],
    [
      `${TWO}processors:\n  - UpdateAttribute: {}\n    routes: { sucess: next }\nsink: stdout\n`,
      ['has no relationship "sucess". Did you mean'],
    ],
    [
      `${TWO}sink:\n  UpdateAttribute: {}\n  routes: { success: Nowhere }\n`,
      ['p.yaml:8:22: error: sink.routes.success leads to "Nowhere"'],
    ],
    [
      `${TWO}sink:\n  PutFile: { Directory: x, Directry: y }\n`,
      ['p.yaml:7:3: error: PutFile: There is no property "Directry"'],
    ],
    [`${TWO}sink:\n  PutFiel: {}\n`, ['p.yaml:7:3: error: PutFiel: There is no processor of type PutFiel']],
  ])('%#', async (pipeline, expected) => {
    expect(await bench().problems(pipeline)).toEqual(expected.map((text) => expect.stringContaining(text)));
  });

  test('a fault in the configuration is placed there', async () => {
    expect(await bench().problems(TWO + TO_FILE, { config: 'sink:\n  file:\n    delimeter: x\n' })).toEqual([
      expect.stringContaining('config.yaml:3:5: error: sink.file.delimeter is not a setting'),
    ]);
  });
});
