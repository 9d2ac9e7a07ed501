import { describe, expect, test } from 'vitest';
import {
  definePipeline,
  Duration,
  HttpMethod,
  HttpProtocol,
  HttpSinkConfigBuilder,
  HttpUpdateRequest,
  MemoryUnit,
  Message,
  Processors,
  Sinks,
  Sources,
} from '../src/pipeline/index.ts';
import { bench, receiver } from './pipeline-kit.ts';

const toRequest = (element) => new HttpUpdateRequest('/process', HttpMethod.POST, element);
const SENT = ['POST /process one', 'POST /process two'];

/** What reaches the end of the steps that `build` adds. */
async function results(build, options?) {
  const seen = [];
  await bench().run(
    definePipeline((stream) =>
      build(stream)
        .processWith((element) => void seen.push(element))
        .terminateWithSink(Sinks.blackhole()),
    ),
    options,
  );
  return seen;
}

describe('twins of the Java examples', () => {
  test('elements to the blackhole', async () => {
    const flow = await bench().load({
      define: (builder) =>
        builder
          .name('Elements to Blackhole')
          .consumeFromSource(Sources.collection('one', 'two'))
          .terminateWithSink(Sinks.blackhole()),
    });
    await flow.run();
    expect(flow.status()).toMatchObject({ name: 'Elements to Blackhole', counters: { 'Elements read': 2 } });
  });

  test('an HTTP sink that is set up in code, with a handler', async () => {
    const { port, lines } = await receiver(({ body }, response) =>
      response.writeHead(body === 'two' ? 500 : 200).end(),
    );
    const failed = [];
    await bench().run(
      definePipeline((builder) =>
        builder
          .withName('Send HTTP Requests')
          .consumeFromSource(Sources.collection('one', 'two'))
          .processWith(toRequest)
          .terminateWithSink(
            HttpSinkConfigBuilder.builder()
              .withHttpClientBuilder((client) =>
                client
                  .withAddress('127.0.0.1', port)
                  .withConnectTimeout(Duration.ofSeconds(10))
                  .withRequestTimeout(Duration.ofSeconds(10))
                  .withMinimalProtocol(HttpProtocol.HTTP_11)
                  .withMaxContentSize(MemoryUnit.ofKiloBytes(100))
                  .withSocketOptions({ SO_SNDBUF: '10240' }),
              )
              .withExceptionHandler((elements, context, error) => void failed.push([elements, error.message])),
          ),
      ),
      { config: 'sink:\n  http:\n    httpClient: { address: "127.0.0.1:1" }\n' },
    );
    expect(lines()).toEqual(SENT);
    expect(failed).toEqual([[[toRequest('two')], expect.stringContaining('500')]]);
  });

  test('values from the configurator', async () => {
    const { port, lines } = await receiver();
    const config = `elements: ["one", "two"]\nhttp:\n  host: "127.0.0.1"\n  port: ${port}\n  requestTimeout: 10\n  socket:\n    sendBufferSize: 10240\n`;
    await bench().run(
      definePipeline((stream) => {
        const values = stream.getExecutionContext().configurator();
        stream
          .consumeFromSource(Sources.collection(values.findByPath('elements').asList(String)))
          .processWith(toRequest)
          .terminateWithSink(
            HttpSinkConfigBuilder.builder().withHttpClientBuilder((client) =>
              client
                .withAddress(
                  values.findByPath('http.host').orElse('localhost'),
                  values.findByPath('http.port').orElse(9990),
                )
                .withConnectTimeout(Duration.ofSeconds(values.findByPath('http.connectionTimeout').orElse(10)))
                .withRequestTimeout(Duration.ofSeconds(values.findByPath('http.requestTimeout').orElse(1)))
                .withSocketOptions({ SO_SNDBUF: String(values.findByPath('http.socket.sendBufferSize').asInt()) }),
            ),
          );
      }),
      { config },
    );
    expect(lines()).toEqual(SENT);
  });

  test('a class in a module, whose sink fills itself, beside an AWS secret that nothing asks for', async () => {
    const { port, lines } = await receiver();
    const store = await receiver((request, response) => response.writeHead(403).end('{}'));
    const { run, write } = bench();
    const module = write(
      'basic.ts',
      `import { HttpMethod, HttpSinkConfigBuilder, HttpUpdateRequest, Sources, type Pipeline, type StreamBuilder } from 'headrace/pipeline';
      export default class BasicPipeline implements Pipeline {
        define(builder: StreamBuilder) {
          const config = builder.getExecutionContext().configurator();
          if (config.findByPath('asks').orElse(false)) config.findByPath('other.service.key').asSecret();
          builder
            .consumeFromSource(Sources.collection(config.findByPath('elements').asList(String)))
            .processWith((element) => new HttpUpdateRequest('/process', HttpMethod.POST, element))
            .terminateWithSink(HttpSinkConfigBuilder.builder());
        }
      }`,
    );
    const config = `elements: [one, two]\nother:\n  service:\n    key: "id:\${aws:key-name:key-default}"\n    password: "\${secret:aws:secret-name:}"\nsink:\n  http:\n    httpClient:\n      address: "127.0.0.1:${port}"\n`;
    const environment = {
      AWS_SECRET_MANAGER_ENDPOINT: `http://127.0.0.1:${store.port}`,
      AWS_SECRET_MANAGER_ACCESS_KEY: 'test-access-key',
      AWS_SECRET_MANAGER_SECRET_KEY: 'test-secret-key',
      AWS_EC2_METADATA_DISABLED: 'true',
    };
    await run(module, { config, environment });
    expect(lines()).toEqual(SENT);
    await expect(run(module, { config: `${config}asks: true\n`, environment })).rejects.toThrow(
      /Cannot read the AWS secret key-name/,
    );
  });
});

describe('steps', () => {
  test('elements stay the same values', async () => {
    const element = { at: new Date(0), count: 1n };
    const [seen] = await results((stream) =>
      stream.consumeFromSource(Sources.collection([element])).processWith((same) => same),
    );
    expect(seen).toBe(element);
  });

  test('a function may return, consume, yield or await, in order', async () => {
    async function* numbers() {
      yield* [1, 2, 3];
    }
    const seen = await results((stream) =>
      stream
        .consumeFromSource(Sources.collection(numbers()))
        .filter((n) => n !== 2)
        .processWith((n, out) => [n, n * 10].forEach(out.consume))
        .processWith(function* (n) {
          yield* [n, -n];
        })
        .processWith(async (n) => (n === -10 ? null : n))
        .processWith(Processors.countWindow(4)),
    );
    expect(seen).toEqual([
      [1, -1, 10, 3],
      [-3, 30, -30],
    ]);
  });

  test('a NiFi processor gets one FlowFile for each element', async () => {
    const seen = await results((stream) =>
      stream
        .consumeFromSource(Sources.generate((n) => new Message({ n }, { kind: `k${n}` }), { maxEventCount: 2 }))
        .processWith(Processors.component('ReplaceText', { 'Search Value': 'n', 'Replacement Value': '${kind}' })),
    );
    expect(seen).toEqual(['{"k0":0}', '{"k1":1}']);
  });

  test('a path cannot take a request to another host', async () => {
    const { port, lines } = await receiver();
    await bench().run(
      definePipeline((stream) =>
        stream
          .consumeFromSource(Sources.collection('@127.0.0.1:1/', '/a?b=c'))
          .processWith((path) => new HttpUpdateRequest(path, 'PUT', 'x'))
          .terminateWithSink(Sinks.http({ httpClient: { address: `127.0.0.1:${port}` } })),
      ),
    );
    expect(lines()).toEqual(['PUT /@127.0.0.1:1/ x', 'PUT /a?b=c x']);
  });

  test('a handler that throws fails the batch, which comes again whole', async () => {
    const { load, written, folder } = bench();
    let isBroken = true;
    const flow = await load(
      definePipeline((stream) => {
        stream.onError().addNamedSink('dead', Sinks.file({ dirPath: `${folder}/other` }));
        stream
          .consumeFromSource(Sources.collection('{"a":1}', '{'))
          .processWith(
            (line) => JSON.parse(line),
            ([line], context, error) => {
              if (isBroken) throw error;
              context.execution().emit('dead', { line, fault: error.name });
            },
          )
          .terminateWithSink(Sinks.file({ dirPath: `${folder}/out` }));
      }),
    );
    await expect(flow.run()).rejects.toThrow(/JSON/);
    isBroken = false;
    await flow.run();
    expect([written(), written('other')]).toEqual([['{"a":1}\n'], ['{"line":"{","fault":"SyntaxError"}\n']]);
  });
});

test.each([
  ['export default 1;', /p\.ts: error: Cannot load the module: it exports no pipeline/],
  ['\nconst a: = 1;', /p\.ts:2:\d+: error: Cannot load the module/],
  ['export default (stream) => {\n  stream.nothing();\n};', /p\.ts:\d+:\d+: error: The pipeline could not be defined/],
  ['export default () => {};', /must call consumeFromSource/],
  ['export default (s) => s.configurator().findByPath("a.b").asInt();', /The configuration has no "a.b"/],
])('a faulty module: %s', async (source, message) => {
  const { problems, write } = bench();
  expect(await problems(write('p.ts', source))).toEqual([expect.stringMatching(message)]);
});
