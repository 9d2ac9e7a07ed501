import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Problem } from '@headrace/sdk';
import { afterAll, describe, expect, it } from 'vitest';
import { type Environment, readDataflowProperties, readEngineProperties } from './index.ts';

const directory = mkdtempSync(join(tmpdir(), 'headrace-config-'));
afterAll(() => rmSync(directory, { recursive: true }));

function save(content: string | Uint8Array) {
  writeFileSync(join(directory, 'a.properties'), content);
  return join(directory, 'a.properties');
}
const prefixed = (lines: string[]) => lines.map((line) => `nifi.stateless.${line}\n`).join('');
const engine = (...lines: string[]) => readEngineProperties(save(prefixed(lines)));
const dataflow = (lines: string[], env: Environment = {}) => readDataflowProperties(save(prefixed(lines)), env);
const summary = (problems: Problem[]) =>
  problems.map(({ line, severity, message }) => `${line} ${severity} ${message}`);
const matching = (...patterns: RegExp[]) => patterns.map((pattern): unknown => expect.stringMatching(pattern));

describe('the engine file', () => {
  it('becomes typed data', () => {
    const { config, problems } = engine(
      'nar.directory = C:\\nifi\\lib',
      'readonly.extensions.directory.aws=/mnt/aws ',
      'security.keystore=/etc/keystore.jks',
      'security.keystoreType=jks',
      'security.keystorePasswd=pass #word',
      'security.keyPasswd=',
      'security.truststore=',
      'extension.client.z.type=Nexus',
      'extension.client.a.type=nexus',
      'extension.client.a.baseUrl=https://a.example.org/',
      'extension.client.z.baseUrl=https://z.example.org/',
      'extension.client.z.timeout=5 sec # slow',
      'extension.client.z.useSslContext=TRUE ',
    );
    expect(problems).toEqual([]);
    expect(config).toMatchObject({
      extensionsDirectory: 'C:\\nifi\\lib',
      readOnlyExtensionsDirectories: ['/mnt/aws'],
      statusInterval: 60_000,
      keyStore: { type: 'JKS', place: { line: 3 } },
      trustStore: undefined,
      extensionClients: [
        { id: 'z', timeout: 5000, useSslContext: true },
        { id: 'a', timeout: 30_000, useSslContext: false },
      ],
    });
    expect(config.keyStore!.keyPassword!.reveal()).toBe('pass #word');
    expect(JSON.stringify(config)).not.toContain('#word');
  });

  it('turns the status log off with a blank interval', () => {
    expect(engine('status.task.interval=').config.statusInterval).toBeUndefined();
  });

  it('has all its problems reported at once', () => {
    const { problems } = engine(
      'working.directry=/w',
      'status.task.interval=soon',
      'extension.client.a.type=s3',
      'extension.client.a.baseURL=x',
      'flow.id=1',
    );
    expect(summary(problems)).toEqual(
      matching(
        /^1 error .*Did you mean "nifi.stateless.working.directory"/,
        /^2 error .*"soon": expected a time period/,
        /^3 error Set .*a.baseUrl/,
        /^3 error .*"s3": expected "nexus"/,
        /^4 error .*Did you mean "nifi.stateless.extension.client.a.baseUrl"/,
        /^5 warning .*dataflow file/,
      ),
    );
  });

  it('gets a warning for a path in quotes', () => {
    expect(summary(engine('working.directory="/my work"').problems)).toEqual(matching(/^1 warning The quotes/));
  });

  it('is named when it cannot be read', () => {
    expect(() => readEngineProperties(join(directory, 'none'))).toThrow(/none: error: .*does not exist/);
  });
});

describe('the dataflow file', () => {
  it('becomes typed data', () => {
    const { config, problems } = dataflow(
      [
        'registry.url=https://registry.example.org/',
        'flow.bucketId=b',
        'flow.id=f',
        'flow.version=5',
        'failure.port.names=Parse Failure, Port #2,',
        'transaction.thresholds.flowfiles=10 # at most',
        'transaction.thresholds.bytes = 1 MB ',
        'parameters.kafka.Kafka Topic=Sensor #1=a\\n',
        'parameters.kafka=Kafka Context',
        'parameters.db.jdbc.password = env{DB_PASSWORD}',
        'reporting.task.stats.type=ControllerStatusReportingTask',
        'reporting.task.stats.bundle=org.apache.nifi:nifi-standard-nar:1.12.1',
        'reporting.task.stats.properties.Reporting Granularity=One Second # Log more',
        'reporting.task.stats.frequency=30 sec # often',
        'parameter.provider.My Secrets.type=AwsProvider',
        'parameter.provider.My Secrets.default-secret-name=Default',
      ],
      { DB_PASSWORD: 'p#w' },
    );
    expect(problems).toEqual([]);
    expect(config).toMatchObject({
      source: { kind: 'registry', bucketId: 'b', flowId: 'f', version: 5 },
      failurePorts: [{ name: 'Parse Failure' }, { name: 'Port #2' }],
      thresholds: { flowFiles: 10, bytes: 1024 * 1024, time: undefined },
      parameters: [
        { context: 'Kafka Context', name: 'Kafka Topic', value: 'Sensor #1=a\\n', place: { line: 8 } },
        { context: 'db', name: 'jdbc.password', value: 'p#w' },
      ],
      reportingTasks: [
        {
          name: 'stats',
          frequency: '30 sec',
          bundle: { version: '1.12.1' },
          properties: { 'Reporting Granularity': 'One Second # Log more' },
        },
      ],
      parameterProviders: [{ id: 'My Secrets', properties: { 'default-secret-name': 'Default' } }],
    });
  });

  const text = prefixed(['flow.snapshot.file=C:\\flows\\new.json', 'parameters.a.city=Zürich']);
  it.each([
    ['a byte order mark and CRLF', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`)],
    ['Latin-1', Buffer.from(text, 'latin1')],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('reads with %s', (_, bytes) => {
    expect(readDataflowProperties(save(bytes), {})).toMatchObject({
      config: { source: { file: 'C:\\flows\\new.json' }, parameters: [{ value: 'Zürich' }] },
      problems: [],
    });
  });

  it('is not mistaken for the flow itself', () => {
    expect(() => readDataflowProperties(save('{\n"flowContents": {}}'), {})).toThrow(/not a properties file/);
  });

  it("refuses the misspelt key of NiFi's stock file once it has a value", () => {
    const lines = ['flow.snapshot.contents={}', 'transaction.thresholds.flowfile=env{MAX}'];
    expect(summary(dataflow(lines).problems)).toEqual(matching(/^2 warning/));
    expect(summary(dataflow(lines, { MAX: '5' }).problems)).toEqual(matching(/^2 error .*Did you mean ".*flowfiles"/));
  });

  it('has all its problems reported at once, with no value of a parameter', () => {
    const { problems } = dataflow([
      'transaction.thresholds.flowfiles=1,000',
      'parameters.a.key=hunter2 ',
      'hunter2',
      'reporting.task.t.type=T',
    ]);
    expect(summary(problems)).toEqual(
      matching(
        /^1 error .*"1,000"/,
        /^2 warning .*white space/,
        /^3 warning .*no "="/,
        /^4 error .*frequency/,
        /error No flow is given/,
      ),
    );
    expect(JSON.stringify(problems)).not.toContain('hunter2');
  });
});
