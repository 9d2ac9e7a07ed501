import { createHash, randomUUID } from 'node:crypto';
import {
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { flowToJson } from '@headrace/flow/nifi-json';
import { chainFlow } from '@headrace/testing';
import { prepareFlow } from 'headrace';
import type { Workload } from './workload.ts';

const MANY_FILES = 100;

/** A workload laid out on disk, with one `flow.json` that both engines run. */
export interface Job {
  readonly folder: string;
  readonly definition: object;
  readonly parameters: Readonly<Record<string, string>>;
  readonly triggers: number;
  reset(): Promise<void>;
  digest(): Promise<string>;
  close(): Promise<void>;
}

async function definitionOf(name: string, workload: Workload, parameters: Record<string, string>): Promise<object> {
  const flow = await chainFlow({ ...workload, source: true, failOn: ['failure'] }, { parameters });
  const { plan } = await prepareFlow(flow, { parameters });
  const definitions = new Map(
    [...plan.processors, ...plan.services].map(({ spec, definition }) => [spec.type, definition]),
  );
  const context = { name, inherits: [], parameters: Object.keys(parameters).map((name) => ({ name, value: null })) };
  return flowToJson({ name, root: { ...flow.root, parameterContext: name }, parameterContexts: [context] }, (type) => {
    const definition = definitions.get(type);
    const services = Object.values(definition?.properties ?? {}).filter(({ service }) => service);
    return { type: definition?.type, refersToService: (property) => services.some(({ name }) => name === property) };
  });
}

export async function prepareJob(name: string, workload: Workload, count: number, seed: number): Promise<Job> {
  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  const [source, input, output] = [join(folder, 'source'), join(folder, 'in'), join(folder, 'out')];
  for (const path of [source, input]) mkdirSync(path);
  const files = [(await workload.input?.(count, seed)) ?? []].flat();
  files.forEach((content, index) => writeFileSync(join(source, String(index)), content));
  const fixture = await workload.setUp?.(count, seed);
  const parameters = { in: input, out: output, ...fixture?.parameters };
  const definition = await definitionOf(name, workload, parameters);
  writeFileSync(join(folder, 'flow.json'), JSON.stringify(definition));
  writeFileSync(join(folder, 'flow.properties'), 'nifi.stateless.flow.snapshot.file=flow.json\n');

  return {
    folder,
    definition,
    parameters,
    triggers: workload.triggers?.(count) ?? 1,
    async reset() {
      // Set aside, as some file systems are slow to make files just after many were deleted.
      if (files.length > MANY_FILES && existsSync(output)) renameSync(output, `${output}-${randomUUID()}`);
      for (const path of [input, output, join(folder, '.headrace')]) rmSync(path, { recursive: true, force: true });
      for (const path of [input, output]) mkdirSync(path);
      // NiFi's GetFile skips a name that it has just seen.
      files.forEach((_, index) => linkSync(join(source, String(index)), join(input, `${randomUUID()}.dat`)));
      await fixture?.reset?.();
    },
    async digest() {
      if (fixture?.digest) return fixture.digest();
      const texts: string[] = [];
      for (const file of readdirSync(output))
        texts.push(await (workload.normalize ?? String)(readFileSync(join(output, file))));
      if (texts.length === 0) throw new Error(`${name} wrote nothing`);
      return createHash('sha256')
        .update(
          texts
            .flatMap((text) => text.split('\n'))
            .sort()
            .join('\n'),
        )
        .digest('hex');
    },
    async close() {
      await fixture?.stop();
      if (process.env.KEEP) console.error(`kept ${folder}`);
      else rmSync(folder, { recursive: true });
    },
  };
}
