import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../workspace.ts';
import { binIn, environment, run } from './programs.ts';

const copyExample = (folder: string): void => cpSync(join(root, 'examples/orders'), folder, { recursive: true });

export async function tryCommand(folder: string): Promise<void> {
  copyExample(folder);
  const headrace = (...args: string[]): Promise<string> => run(folder, binIn(folder, 'headrace'), args);
  assert.match(await headrace('run', 'flow.json', '--input', 'orders.csv'), /Harbour Books/);
  // This imports every component, and so finds a library that was not declared.
  assert.match(await headrace('components'), /ConvertRecord/);
}

const program = (testing: string): string => `
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { defineProcessor, FlowFile, loadFlow, property, stockComponents } from 'headrace';
import { runComponent } from '${testing}';

const flow = await loadFlow('flow.json');
const [output] = await flow.process(readFileSync('orders.csv'));
await flow.close();
assert(output.flowFile instanceof FlowFile);
assert.match(output.flowFile.content.text(), /Harbour Books/);
await Promise.all(stockComponents.map((entry) => entry.load()));

const repeat = defineProcessor({
  type: 'com.example.Repeat',
  summary: 'Repeats the content.',
  properties: { times: property.integer('Times', { default: '2' }) },
  relationships: ['success'],
  create: ({ times }) => (flowFile, to) => {
    // @ts-expect-error Were the types missing, this would pass.
    void to.failure;
    to.success(flowFile.withContent(flowFile.content.text().repeat(times)));
  },
});
assert.equal((await runComponent(repeat, { inputs: ['a'] })).routed.success[0].content, 'aa');
`;

/** Compiles a program strictly, checking our declarations too, and runs it. */
export async function tryLibrary(folder: string, testing: string): Promise<void> {
  copyExample(folder);
  writeFileSync(join(folder, 'program.ts'), program(testing));
  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  await run(folder, binIn(root, 'tsc'), [
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    ...types,
    'program.ts',
  ]);
  await run(folder, process.execPath, ['program.js']);
}

/** Starts the registry, and gives `use` the URL of a Maven repository in it. */
export async function withRegistry(folder: string, use: (repository: string) => Promise<void>): Promise<void> {
  const registry = spawn(binIn(folder, 'headrace-registry'), ['--port=0', '--data=data'], {
    cwd: folder,
    env: environment,
  });
  const closed = once(registry, 'close');
  try {
    const lines: string[] = [];
    for await (const line of createInterface(registry.stderr))
      if (lines.push(line) && line.includes('listening on')) break;
    const [, url] = /listening on (\S+)/.exec(lines.join('\n')) ?? assert.fail(lines.join('\n'));
    registry.stderr.resume();
    assert.match(await (await fetch(`${url}/nifi-registry`)).text(), /<html/);
    const bucket = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"name":"bundles"}' };
    assert((await fetch(`${url}/nifi-registry-api/buckets`, bucket)).ok);
    await use(`${url}/maven/bundles`);
  } finally {
    registry.kill();
    await closed;
  }
}
