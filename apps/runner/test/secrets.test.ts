import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { receiver } from '../../../packages/headrace/test/pipeline-kit.ts';
import { workspace } from './kit.ts';

const MARK = 'hush4711';

const ROUTES = {
  variable: '${secret:env:PLANTED}',
  property: '${secret:planted}',
  javaOption: '${secret:java.planted}',
  fallback: `\${secret:env:UNSET:${MARK}-fallback}`,
  aws: 'id:${aws:planted}',
  parameter: '#{token}',
  secureParameter: '#{stored}',
};
const lines = (indent, make) =>
  Object.entries(ROUTES)
    .map(([name, value]) => ' '.repeat(indent) + make(name, JSON.stringify(value)))
    .join('\n');

const HEAD = `version: 1
name: Planted
parameters:
  token: { sensitive: true }
source:
  collection:
    elements: ["\${secret:env:PLANTED}"]
`;

const FILES = {
  'secure.yaml': `parameters:\n  stored: ${MARK}-parameter\nword: ${MARK}-word\nsink:\n  http:\n    headers:\n      X-Key: ${MARK}-header\n`,
  'written/.keep': '',
  'broken.yaml': `word: "${MARK}-broken\nother: [`,
  // It logs every secret, and then throws them.
  'throws.yaml': `${HEAD}processors:
  - UpdateAttribute:
${lines(6, (name, value) => `${name}: ${value}`)}
      overridden: plain
  - LogAttribute: {}
  - javascript:
      script: "(e, out, context) => { throw new Error(${JSON.stringify(Object.keys(ROUTES)).replaceAll('"', "'")}.map(context.attribute).join()); }"
sink: stdout
`,
  // No secret is a valid number.
  'invalid.yaml': `${HEAD}processors:
  - { name: UpdateAttribute, UpdateAttribute: {} }
${lines(2, (name, value) => `- { name: ${name}, DuplicateFlowFile: { Number of Copies: ${value} } }`)}
sink: stdout
`,
  // The server repeats what it was sent.
  'refused.yaml': `${HEAD}processors:
  - UpdateAttribute: { a: "#{stored}" }
sink:
  http:
    httpClient:
      address: "\${address}"
      auth: { username: me, password: "\${planted}" }
`,
  'throws.ts': `import { Sinks, Sources } from 'headrace/pipeline';
export default (stream) => {
  const word = stream.configurator().findByPath('word');
  console.error(word.asSecret(), JSON.stringify(word.asSecret()));
  word.asInt();
};`,
  // Both tests fail, so that the report shows what the flow made and what it threw.
  'planted.test.yaml': `version: 1
flow: tested.yaml
environment: { PLANTED: ${MARK}-variable }
systemProperties: { planted: ${MARK}-property }
tests:
  - name: differs
    expect:
      LogAttribute: { content: other, attributes: { variable: other, property: other, parameter: other } }
  - name: throws
    set:
      UpdateAttribute: { fails: "yes" }
    expect: { LogAttribute: 1 }
`,
  'tested.yaml': `${HEAD}processors:
  - UpdateAttribute: { variable: "${ROUTES.variable}", property: "${ROUTES.property}", parameter: "${ROUTES.parameter}" }
  - LogAttribute: {}
  - javascript:
      script: "(e, out, context) => { if (context.attribute('fails')) throw new Error('Got ' + e + context.attribute('parameter')); return e; }"
sink: stdout
`,
  'nifi.json': {
    flowContents: {
      identifier: 'root',
      name: 'NiFi',
      processors: [
        {
          identifier: 'p',
          name: 'UpdateAttribute',
          type: 'org.apache.nifi.processors.attributes.UpdateAttribute',
          properties: { marked: `${MARK}-marked`, link: `https://me:${MARK}-url@example.org/` },
          propertyDescriptors: { marked: { name: 'marked', sensitive: true } },
        },
      ],
    },
  },
};

const COMMANDS = readdirSync(join(import.meta.dirname, '../src/commands')).map((file) => file.slice(0, -3));

/** Commands that are not listed are tried as `COMMAND FLOW`. */
const FORMS = {
  convert: (flow) => [
    [flow, '--to', 'yaml'],
    [flow, '--to', 'json'],
  ],
  config: (flow) => [[flow], [flow, '--json']],
  validate: (flow) => [[flow, '--json']],
  diff: (flow) => [[flow, flow === 'nifi.json' ? 'throws.yaml' : 'nifi.json']],
  state: (flow) => [['show', flow]],
  parked: (flow) => [['replay', flow]],
  stateless: (flow) => [['-f', `${flow}.properties`]],
};

/** Other kinds of output, each tried once. Those that are files go to `written`. */
const EXTRA_FORMS = {
  run: [
    ['throws.yaml', '--trace', '--trace-html', 'written/trace.html', '--log-format', 'json'],
    ['refused.yaml', '--dry-run'],
  ],
  graph: [
    ['throws.yaml', '-o', 'written/graph.dot'],
    ['throws.yaml', '--format', 'mermaid'],
  ],
  diff: [['throws.yaml', 'invalid.yaml', '--json', '--svg', 'written/diff.svg']],
  test: [['planted.test.yaml', '--coverage', '--junit', 'written/junit.xml']],
};

test.each(COMMANDS)('no output of %s holds a secret', async (command) => {
  const flows = ['throws.yaml', 'invalid.yaml', 'refused.yaml', 'throws.ts', 'nifi.json'];
  const { headrace, read, write } = workspace(FILES);
  for (const flow of flows) write(`${flow}.properties`, `nifi.stateless.flow.snapshot.file=${flow}\n`);
  const store = await receiver((request, response) => response.end(JSON.stringify({ SecretString: `${MARK}-aws` })));
  const server = await receiver(({ headers, body }, response) =>
    response.writeHead(401, `${headers['x-key']} ${body}`).end(),
  );
  const env = {
    HEADRACE_DEBUG: '1',
    PLANTED: `${MARK}-variable`,
    OVERRIDE: `${MARK}-override`,
    JAVA_OPTS: `-Xmx1g -Djava.planted="${MARK} option" -Daddress=127.0.0.1:${server.port}`,
    AWS_SECRET_MANAGER_ENDPOINT: `http://127.0.0.1:${store.port}`,
    AWS_SECRET_MANAGER_ACCESS_KEY: 'test-access-key',
    AWS_SECRET_MANAGER_SECRET_KEY: `${MARK}-aws-key`,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  const { stdout: help } = await headrace([command, '--help']);
  const flags = [
    ['--configSecure', 'secure.yaml'],
    ['--system-property', `planted=${MARK}-property`],
    ['--parameter', `token=${MARK}-token`],
    ['--set', 'UpdateAttribute:overridden=env{OVERRIDE}'],
    ['--log-level', 'trace'],
  ].flatMap((pair) => (help.includes(`${pair[0]} `) ? pair : []));
  const formsFor = FORMS[command] ?? ((flow) => [[flow]]);
  const readsFlows = flags.includes('--configSecure');
  const runs = (readsFlows ? flows : ['nifi.json']).flatMap(formsFor).map((form) => [...form, ...flags]);
  if (readsFlows) runs.push([...runs[0], '--configSecure', 'broken.yaml']);
  const extraForms = EXTRA_FORMS[command] ?? [];
  runs.push(...extraForms.map((form) => [...form, ...flags]));

  let output = '';
  for (const args of runs) {
    const { stdout, stderr } = await headrace([command, ...args], { env });
    output += stdout + stderr;
  }
  if (extraForms.length > 0) output += Object.values(read('written')).join('\n');
  expect(output).not.toBe('');
  expect(output.split('\n').filter((line) => line.includes(MARK))).toEqual([]);
  if (command === 'test') expect(output).toContain('Got ********');
  if (command !== 'run') return;
  // The secrets did reach the places from which they could have leaked.
  expect(output).toContain(Array(Object.keys(ROUTES).length).fill('********').join());
  expect(server.requests[0]).toMatchObject({ body: `${MARK}-variable`, headers: { 'x-key': `${MARK}-header` } });
});
