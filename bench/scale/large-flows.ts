import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { headrace, type Trial } from './trial.ts';

interface LargeFlow {
  readonly file: string;
  readonly text: string;
  /** The lines that a run prints, in any order. */
  readonly lines: readonly string[];
}

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));

const processor = (identifier: string, type: string, properties: object): object => ({
  identifier,
  name: identifier,
  type,
  properties,
});
const generate = (id: string, text: string): object => processor(id, 'GenerateFlowFile', { 'Custom Text': text });
const append = (id: string, text: string): object => ({
  ...processor(id, 'ReplaceText', { 'Replacement Strategy': 'Append', 'Replacement Value': text }),
  autoTerminatedRelationships: ['failure'],
});
const connect = (from: string, to: string, relationship = 'success'): object => ({
  identifier: `${from} ${to}`,
  source: { id: from },
  destination: { id: to },
  selectedRelationships: [relationship],
});
const port = (identifier: string): object => ({ identifier, name: identifier });

function definition(contents: object, lines: readonly string[]): LargeFlow {
  const flowContents = { identifier: 'root', name: 'scale', outputPorts: [port('out')], ...contents };
  return { file: 'flow.json', text: JSON.stringify({ flowContents }, null, 2), lines };
}

const shapes: Record<string, (count: number) => LargeFlow> = {
  chain: (count) =>
    definition(
      {
        processors: [generate('0', '.'), ...times(count, (at) => append(`${at + 1}`, '.'))],
        connections: times(count + 1, (at) => connect(`${at}`, at === count ? 'out' : `${at + 1}`)),
      },
      ['.'.repeat(count + 1)],
    ),
  branches: (count) =>
    definition(
      {
        processors: [generate('source', '.'), ...times(count, (at) => append(`${at}`, `${at}`))],
        connections: times(count, (at) => [connect('source', `${at}`), connect(`${at}`, 'out')]).flat(),
      },
      times(count, (at) => `.${at}`),
    ),
  groups: (count) =>
    definition(
      {
        processGroups: times(count, (at) => ({
          identifier: `group ${at}`,
          name: `group ${at}`,
          processors: [generate(`${at}`, `${at}`)],
          outputPorts: [port(`port ${at}`)],
          connections: [connect(`${at}`, `port ${at}`)],
        })),
        connections: times(count, (at) => connect(`port ${at}`, 'out', '')),
      },
      times(count, String),
    ),
  yaml: (count) => ({
    file: 'flow.yaml',
    text: [
      'version: 1\nname: scale\nsource: { collection: { elements: [.] } }\nsink: { stdout: {} }\nprocessors:',
      ...times(count, () => '  - ReplaceText:\n      Replacement Strategy: Append\n      Replacement Value: .'),
    ].join('\n'),
    lines: ['.'.repeat(count + 1)],
  }),
};

const trial =
  (command: string, shape: (count: number) => LargeFlow): Trial =>
  (folder, count) => {
    const { file, text, lines } = shape(count);
    writeFileSync(join(folder, file), text);
    const usage = headrace(folder, command, file);
    if (command === 'run') assert.deepEqual(usage.stdout.trimEnd().split('\n').sort(), lines.toSorted());
    return usage;
  };

export const largeFlows: Record<string, Trial> = Object.fromEntries(
  Object.entries(shapes).flatMap(([name, shape]) =>
    ['validate', 'run'].map((command) => [`${command}-${name}`, trial(command, shape)]),
  ),
);
