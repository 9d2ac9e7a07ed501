import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { formatProblem, loadFlow, validateFlow } from '../src/index.ts';

/** A folder for one test, in which pipelines are written and run. `${out}` is a directory within it. */
export function bench() {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-pipeline-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const logs = [];

  function write(name, content) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  const optionsFor = ({ config, configSecure, systemProperties, ...more } = {}) => ({
    environment: {},
    workDirectory: join(folder, 'work'),
    log: { write: ({ message }) => logs.push(message) },
    systemProperties: { out: join(folder, 'out'), other: join(folder, 'other'), ...systemProperties },
    config: config && write('config.yaml', config),
    configSecure: configSecure && write('secure.yaml', configSecure),
    ...more,
  });
  const sourceOf = (pipeline) =>
    typeof pipeline === 'string' && pipeline.includes('\n') ? write('p.yaml', pipeline) : pipeline;

  async function load(pipeline, options?) {
    const flow = await loadFlow(sourceOf(pipeline), optionsFor(options));
    onTestFinished(() => flow.close());
    return flow;
  }

  return {
    folder,
    logs,
    write,
    load,
    run: async (pipeline, options?) => (await load(pipeline, options)).run(),
    problems: async (pipeline, options?) =>
      (await validateFlow(sourceOf(pipeline), optionsFor(options))).map((each) =>
        formatProblem(each).replace(join(folder, '/'), ''),
      ),
    /** The text of each file that a sink has made. */
    written: (name = 'out') =>
      readdirSync(join(folder, name)).map((file) => readFileSync(join(folder, name, file), 'utf8')),
  };
}

/** A loopback server that keeps the requests that it gets. */
export async function receiver(answer = (request, response) => response.end()) {
  const requests = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      requests.push({ method: request.method, url: request.url, headers: request.headers, body });
      answer(requests.at(-1), response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    requests,
    port: server.address().port,
    lines: () => requests.map(({ method, url, body }) => `${method} ${url} ${body}`),
  };
}
