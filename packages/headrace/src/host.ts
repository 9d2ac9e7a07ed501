import { readEngineProperties, type EngineConfig } from '@headrace/config';
import type { Problem } from '@headrace/sdk';
import type { LoadOptions } from './options.ts';

/** All that a flow is loaded with, apart from the flow. */
export interface Host {
  /** The caller's, with the engine file's settings filled in. */
  readonly options: LoadOptions;
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly engine: EngineConfig;
  /** What loading has found wrong so far. Loading goes on as far as it can, so that all is reported at once. */
  readonly problems: Problem[];
}

const NO_ENGINE_FILE: EngineConfig = { readOnlyExtensionsDirectories: [], extensionClients: [] };

export function openHost(options: LoadOptions): Host {
  const { config: engine, problems } = options.engineConfig
    ? readEngineProperties(options.engineConfig)
    : { config: NO_ENGINE_FILE, problems: [] };
  return {
    engine,
    problems,
    environment: options.environment ?? process.env,
    options: {
      ...options,
      workDirectory: options.workDirectory ?? engine.workingDirectory,
      contentDirectory: options.contentDirectory ?? engine.contentDirectory,
      statusInterval: options.statusInterval ?? engine.statusInterval,
      serviceStartTimeout: options.serviceStartTimeout ?? engine.enableTimeout,
      processorStartTimeout: options.processorStartTimeout ?? engine.startTimeout,
    },
  };
}
