import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readDataflowProperties, type DataflowConfig, type FlowSource as ConfiguredSource } from '@headrace/config';
import type { Configuration } from '@headrace/config/yaml';
import type { LogOptions } from '@headrace/engine';
import { flowFromJson, readFlow, type Flow } from '@headrace/flow';
import type { Pipeline } from '@headrace/pipeline';
import { ConfigurationError, describeError, errorCode } from '@headrace/sdk';
import type { Host } from './host.ts';
import type { FlowSource } from './options.ts';

export interface SourcedFlow {
  readonly flow: Flow;
  /** Set when the source was a dataflow properties file. */
  readonly config?: DataflowConfig;
  /** Set when the source was a pipeline. */
  readonly configuration?: Configuration;
  readonly log?: LogOptions;
}

const isFlow = (value: object): value is Flow => 'root' in value && 'parameterContexts' in value;

/** Throws a `ConfigurationError` if there is no flow to be had. */
export async function readSource(source: FlowSource, host: Host): Promise<SourcedFlow> {
  if (source instanceof URL) return readSource(source.protocol === 'file:' ? fileURLToPath(source) : source.href, host);
  if (typeof source !== 'string' && 'dataflowFile' in source)
    return readDataflowFile(String(source.dataflowFile), host);
  if (typeof source !== 'string' && 'define' in source) return readPipeline(source as Pipeline, host);
  if (typeof source !== 'string') return { flow: isFlow(source) ? source : flowFromJson(source) };
  if (/^https?:\/\//i.test(source)) return { flow: await readUrl(source, host, host.tls) };
  if (/\.properties$/i.test(source)) return readDataflowFile(source, host);
  return readFlowFile(source, host);
}

async function readDataflowFile(file: string, host: Host): Promise<SourcedFlow> {
  const { config, problems } = readDataflowProperties(file, host.environment);
  host.problems.push(...problems);
  if (!config.source) throw new ConfigurationError([]);
  const { source } = config;
  const sourced =
    source.kind === 'file' ? await readFlowFile(source.file, host) : { flow: await readConfigured(source, host) };
  const { flow } = sourced;
  const reportingTasks = [...(flow.reportingTasks ?? []), ...config.reportingTasks];
  return { ...sourced, config, flow: { ...flow, name: config.name ?? flow.name, reportingTasks } };
}

async function readConfigured(source: Exclude<ConfiguredSource, { kind: 'file' }>, host: Host): Promise<Flow> {
  switch (source.kind) {
    case 'inline':
      return readFlow(Buffer.from(source.contents), source.place.file);
    case 'url':
      return readUrl(source.url, host, source.useSslContext ? host.tls : undefined);
    case 'registry':
      return (await import('./registry-source.ts')).readRegistryFlow(source, host);
  }
}

async function readUrl(url: string, host: Host, tls: Host['tls']): Promise<Flow> {
  const { parseFlowUrl, readRegistryFlow } = await import('./registry-source.ts');
  const coordinates = parseFlowUrl(url);
  return coordinates
    ? readRegistryFlow(coordinates, host)
    : (await import('./download-flow.ts')).downloadFlow(url, tls);
}

async function readPipeline(source: string | Pipeline, host: Host, isModule?: boolean): Promise<SourcedFlow> {
  return (await import('./pipeline-source.ts')).readPipeline(source, host, isModule);
}

async function readFlowFile(file: string, host: Host): Promise<SourcedFlow> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const reason = errorCode(error) === 'ENOENT' ? `there is no such file in ${process.cwd()}.` : describeError(error);
    throw ConfigurationError.of('unreadable-flow', `Cannot read the flow: ${reason}`, { file });
  }
  if (/\.[cm]?[jt]s$/i.test(file)) return readPipeline(file, host, true);
  const isYaml =
    /\.ya?ml$/i.test(file) ||
    /^(?![\s\ufeff]*[{[<])(?:.*\r?\n)*?\ufeff?version *:/.test(bytes.toString('utf8', 0, 4096));
  return isYaml ? readPipeline(file, host) : { flow: await readFlow(bytes, file) };
}
