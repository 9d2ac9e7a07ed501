import { basename, extname, resolve } from 'node:path';
import { readText } from '@headrace/config';
import { parseYaml, type ConfigNode } from '@headrace/config/yaml';
import { compilePipeline, definitionOf, placeOfError, type Pipeline } from '@headrace/pipeline';
import { ConfigurationError, describeError } from '@headrace/sdk';
import { catalogFor } from './catalog.ts';
import { lookupIn } from './component-lookup.ts';
import { openConfiguration } from './configuration.ts';
import type { SourcedFlow } from './flow-source.ts';
import type { Host } from './host.ts';

/** Compiles a YAML definition, a module that exports a pipeline, or a pipeline itself. */
export async function readPipeline(source: string | Pipeline, host: Host, isModule = false): Promise<SourcedFlow> {
  const configuration = openConfiguration(host);
  const file = typeof source === 'string' ? source : 'pipeline';
  const pipeline = typeof source === 'string' ? isModule && (await importPipeline(source)) : source;
  const definition = pipeline
    ? await definitionOf(pipeline, configuration, { file }, basename(file, extname(file)))
    : readDefinition(file);
  return { ...(await compilePipeline(definition, configuration, lookupIn(catalogFor(host)))), configuration };
}

function readDefinition(file: string): ConfigNode {
  const definition = parseYaml(readText(file), file, { code: 'unreadable-flow' });
  if (definition.kind !== 'empty') return definition;
  throw ConfigurationError.of('unreadable-flow', 'The file is empty, or holds only comments.', { file });
}

async function importPipeline(file: string): Promise<Pipeline> {
  const filename = resolve(file);
  const [{ createJiti }, library, builder] = await Promise.all([
    import('jiti'),
    import('./index.ts'),
    import('./pipeline/index.ts'),
  ]);
  // The module gets the Headrace that is running, so it needs none installed, and shares its secrets and classes.
  const virtualModules = { headrace: library, 'headrace/pipeline': builder };
  // The cache would be in a directory that other users can write to.
  const jiti = createJiti(filename, { virtualModules, fsCache: false, moduleCache: false });
  try {
    const module = await jiti.evalModule(readText(file), { filename, async: true, forceTranspile: true });
    const { default: exported = module } = module as { default?: unknown };
    const isClass = typeof exported === 'function' && 'define' in (exported.prototype ?? {});
    if (isClass) return new (exported as new () => Pipeline)();
    if (typeof exported === 'function') return { define: exported as Pipeline['define'] };
    if ('define' in Object(exported)) return exported as Pipeline;
    throw new Error('it exports no pipeline. Add "export default definePipeline((stream) => …)".');
  } catch (error) {
    const message = `Cannot load the module: ${describeError(error).split('\n')[0]}`;
    throw ConfigurationError.of('unreadable-flow', message, placeOfError(error, { file }));
  }
}
