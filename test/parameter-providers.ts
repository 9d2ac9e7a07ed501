import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prepareFlow, reveal, type Problem } from 'headrace';
import { onTestFinished } from 'vitest';

export interface Provided {
  /** By `context:name`. */
  readonly values: Record<string, string | null>;
  readonly problems: readonly Problem[];
}

export function writeTemporary(name: string, contents: string | Uint8Array): string {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-provider-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** Loads a flow whose contexts declare these parameters, each with the value `from the flow`, through one provider. */
export async function provide(
  provider: Readonly<Record<string, string>>,
  contexts: Readonly<Record<string, readonly string[]>>,
  withoutSecrets = false,
): Promise<Provided> {
  const names = Object.keys(contexts);
  const flow = {
    flowContents: {
      identifier: 'root',
      name: 'root',
      processGroups: names.map((name) => ({ identifier: name, name, parameterContextName: name })),
    },
    parameterContexts: Object.fromEntries(
      names.map((name) => [
        name,
        { name, parameters: contexts[name]!.map((each) => ({ name: each, value: 'from the flow' })) },
      ]),
    ),
  };
  const lines = [
    `flow.snapshot.contents=${JSON.stringify(flow)}`,
    ...Object.entries(provider).map(([key, value]) => `parameter.provider.store.${key}=${value}`),
  ];
  const file = writeTemporary('flow.properties', lines.map((line) => `nifi.stateless.${line}`).join('\n'));
  const { plan } = await prepareFlow(file, { environment: {}, withoutSecrets, log: { write: () => {} } });
  const resolved = [...plan.parameters.values()].flatMap((parameters) => [...parameters.values()]);
  return {
    values: Object.fromEntries(
      resolved.map(({ context, name, value }) => [`${context}:${name}`, value && reveal(value)]),
    ),
    problems: plan.problems.filter(({ severity }) => severity === 'error'),
  };
}
