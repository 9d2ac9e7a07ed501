import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readDataflowProperties, type DataflowConfig, type FlowSource as ConfiguredSource } from '@headrace/config';
import { flowFromJson, readFlow, type Flow } from '@headrace/flow';
import { ConfigurationError, describeError, errorCode } from '@headrace/sdk';
import { downloadFlow } from './download-flow.ts';
import type { Host } from './host.ts';
import type { FlowSource } from './options.ts';

export interface SourcedFlow {
  readonly flow: Flow;
  /** Set when the source was a dataflow properties file. */
  readonly config?: DataflowConfig;
}

const isFlow = (value: object): value is Flow => 'root' in value && 'parameterContexts' in value;

/** Throws a `ConfigurationError` if there is no flow to be had. */
export async function readSource(source: FlowSource, host: Host): Promise<SourcedFlow> {
  if (source instanceof URL) return readSource(source.protocol === 'file:' ? fileURLToPath(source) : source.href, host);
  if (typeof source !== 'string' && 'dataflowFile' in source)
    return readDataflowFile(String(source.dataflowFile), host);
  if (typeof source !== 'string') return { flow: isFlow(source) ? source : flowFromJson(source) };
  if (/^https?:\/\//i.test(source)) return { flow: await readUrl(source, host) };
  if (/\.properties$/i.test(source)) return readDataflowFile(source, host);
  return { flow: await readFlowFile(source) };
}

async function readDataflowFile(file: string, host: Host): Promise<SourcedFlow> {
  const { config, problems } = readDataflowProperties(file, host.environment);
  host.problems.push(...problems);
  if (!config.source) throw new ConfigurationError([]);
  const flow = await readConfigured(config.source, host);
  const reportingTasks = [...(flow.reportingTasks ?? []), ...config.reportingTasks];
  return { config, flow: { ...flow, name: config.name ?? flow.name, reportingTasks } };
}

async function readConfigured(source: ConfiguredSource, host: Host): Promise<Flow> {
  switch (source.kind) {
    case 'file':
      return readFlowFile(source.file);
    case 'inline':
      return readFlow(Buffer.from(source.contents), source.place.file);
    case 'url':
      return readUrl(source.url, host);
    case 'registry':
      return (await import('./registry-source.ts')).readRegistryFlow(source, host);
  }
}

async function readUrl(url: string, host: Host): Promise<Flow> {
  const { parseFlowUrl, readRegistryFlow } = await import('./registry-source.ts');
  const coordinates = parseFlowUrl(url);
  return coordinates ? readRegistryFlow(coordinates, host) : downloadFlow(url);
}

function readFlowFile(file: string): Promise<Flow> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const reason = errorCode(error) === 'ENOENT' ? `there is no such file in ${process.cwd()}.` : describeError(error);
    throw ConfigurationError.of('unreadable-flow', `Cannot read the flow: ${reason}`, { file });
  }
  return readFlow(bytes, file);
}
