import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeGroup } from '@headrace/flow';
import { defineProcessor, FlowFile, loadFlow, property } from 'headrace';
import { onTestFinished } from 'vitest';

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * A group from short text. `links` are like `In > a`, `a.failure > Out`; a link from a processor takes `success` unless
 * it names a relationship. Ports and funnels are declared by name.
 */
export function group({ id = 'root', processors = {}, inputs = [], outputs = [], funnels = [], links = [], ...rest }) {
  const element = (name) => (typeof name === 'string' ? { id: name, name } : { name: name.id, ...name });
  return makeGroup({
    id,
    name: id,
    processors: Object.entries(processors).map(([name, spec]) => ({
      id: name,
      name,
      properties: {},
      autoTerminated: [],
      ...(typeof spec === 'string' ? { type: spec } : spec),
    })),
    inputPorts: inputs.map(element),
    outputPorts: outputs.map(element),
    funnels: funnels.map(element),
    connections: links.map((link, index) => {
      const { text, ...more } = typeof link === 'string' ? { text: link } : link;
      const [source, to] = text.split(' > ');
      const [from, relationship = 'success'] = source.split('.');
      return { id: `${id}-${index}`, from, to, relationships: from in processors ? [relationship] : [], ...more };
    }),
    ...rest,
  });
}

export const flowOf = (description, more = {}) => ({
  name: 'test',
  root: group(description),
  parameterContexts: [],
  ...more,
});

/** Loads a flow for the length of the test. */
export async function start(description, components = [], options = {}) {
  const logs = [];
  const dataflow = await loadFlow(description.root ? description : flowOf(description), {
    components,
    environment: {},
    workDirectory: options.workDirectory ?? scratch(),
    log: { write: (entry) => logs.push(entry) },
    ...options,
  });
  onTestFinished(() => dataflow.close());
  return Object.assign(dataflow, { logs });
}

export const texts = (flowFiles) => [...flowFiles].map((item) => (item.flowFile ?? item).content.text());

export async function drained(dataflow, options = {}) {
  const outputs = [];
  await dataflow.run({ onOutput: (result) => void outputs.push(...texts(result)), ...options });
  return outputs;
}

/** A processor of the given type, with `success` unless it says otherwise. */
export const processor = (type, create, more = {}) =>
  defineProcessor({
    type,
    summary: type,
    properties: {},
    relationships: ['success'],
    create: (_, context) => create(context),
    ...more,
  });

/** A source that behaves like a broker's queue: what is not acknowledged is read again. */
export function broker(messages, { type = 'Broker', batchSize = 1, events = [] } = {}) {
  const waiting = [...messages];
  const acknowledged = [];
  const component = processor(
    type,
    (context) => ({
      hasMore: () => waiting.length > 0,
      poll(to) {
        const batch = waiting.splice(0, batchSize);
        if (batch.length === 0) return;
        context.transaction.enlist({
          phase: 'acknowledge',
          commit: () => void (events.push('acknowledge'), acknowledged.push(...batch)),
          rollback: () => void (events.push('rollback'), waiting.unshift(...batch)),
        });
        for (const message of batch) to.success(FlowFile.create(message));
      },
    }),
    { input: 'forbidden' },
  );
  return { component, waiting, acknowledged };
}

export const append = defineProcessor({
  type: 'Append',
  summary: 'Appends text.',
  properties: { text: property.text('Text', { default: '!', expressions: 'flowfile' }) },
  relationships: ['success'],
  create:
    ({ text }) =>
    (flowFile, to) =>
      to.success(flowFile.withContent(flowFile.content.text() + text(flowFile))),
});

export const merge = (properties, more = {}) => ({
  type: 'MergeContent',
  properties: { 'Delimiter Strategy': 'Text', Demarcator: '+', ...properties },
  autoTerminated: ['original', 'failure'],
  ...more,
});

export const splitLines = {
  type: 'SplitText',
  properties: { 'Line Split Count': '1' },
  autoTerminated: ['original', 'failure'],
};

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
