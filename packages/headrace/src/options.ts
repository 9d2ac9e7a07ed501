import type { ParameterValue, PropertyOverride, StartOptions } from '@headrace/engine';
import type { Flow } from '@headrace/flow';
import type { ComponentDefinition, Secret } from '@headrace/sdk';

/** A file or URL, a `Flow`, NiFi's JSON already parsed, or a dataflow properties file of any name. */
export type FlowSource = string | URL | Flow | { readonly dataflowFile: string } | object;

export interface LoadOptions extends StartOptions {
  /** They win over the environment, providers, a properties file and the flow's own values. */
  readonly parameters?: Readonly<Record<string, string | Secret>> | readonly ParameterValue[];
  /** Replaces properties, such as the passwords that an exported flow lacks. */
  readonly overrides?: readonly PropertyOverride[];
  /** Output ports, at any depth, that fail the transaction. */
  readonly failurePorts?: readonly string[];
  /** NiFi Stateless's engine properties file. Options given here win over it. */
  readonly engineConfig?: string;
  /** Flows whose controller services stand in for those that this flow refers to but does not hold. */
  readonly services?: readonly FlowSource[];
  /** Your own components. They win over stock ones of the same type. */
  readonly components?: readonly ComponentDefinition[];
  /** `process.env` unless set. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  readonly systemProperties?: Readonly<Record<string, string>>;
}
