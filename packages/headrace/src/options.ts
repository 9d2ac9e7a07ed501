import type { ParameterValue, PropertyOverride, StartOptions } from '@headrace/engine';
import type { Flow } from '@headrace/flow';
import type { ComponentDefinition, Secret } from '@headrace/sdk';
import type { ExtensionOptions } from './catalog.ts';

/** A file or URL, a `Flow`, a `Pipeline`, NiFi's JSON already parsed, or a dataflow properties file of any name. */
export type FlowSource = string | URL | Flow | { readonly dataflowFile: string } | object;

export interface LoadOptions extends StartOptions, ExtensionOptions {
  /** They win over the environment, providers, a properties file and the flow's own values. */
  readonly parameters?: Readonly<Record<string, string | Secret>> | readonly ParameterValue[];
  /** Replaces properties, such as the passwords that an exported flow lacks. */
  readonly overrides?: readonly PropertyOverride[];
  /** Output ports, at any depth, that fail the transaction. */
  readonly failurePorts?: readonly string[];
  /** NiFi Stateless's engine properties file. Options given here win over it. */
  readonly engineConfig?: string;
  /** A YAML file that fills in a pipeline's settings, and any flow's `parameters`. */
  readonly config?: string;
  /** The same, but its strings are secrets, and it wins over `config`. */
  readonly configSecure?: string;
  /** For checking without running: no store is asked for a secret, and a missing one is only a warning. */
  readonly withoutSecrets?: boolean;
  /** Flows whose controller services stand in for those that this flow refers to but does not hold. */
  readonly services?: readonly FlowSource[];
  /** Your own components. They win over stock ones of the same type. */
  readonly components?: readonly ComponentDefinition[];
  /** `process.env` unless set. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  readonly systemProperties?: Readonly<Record<string, string>>;
}
