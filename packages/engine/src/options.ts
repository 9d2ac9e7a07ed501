import type { Component } from '@headrace/flow';
import type {
  FlowFile,
  ParameterProvider,
  Place,
  ProcessorStatus,
  Secret,
  ServiceType,
  Share,
  Step,
} from '@headrace/sdk';
import type { Catalog } from './catalog.ts';
import type { TransactionError } from './errors.ts';
import type { LogOptions } from './log.ts';
import type { Vertex } from './plan/vertex.ts';
import type { StateStore } from './storage/state-store.ts';

export interface ParameterValue {
  /** Without one, it applies in every context. */
  readonly context?: string;
  readonly name: string;
  readonly value: string | Secret;
  readonly place?: Place;
}

/** Replaces one property of the components with this name or identifier. */
export interface PropertyOverride {
  readonly component: string;
  readonly property: string;
  readonly value: string | Secret;
}

export interface NamedProvider {
  readonly name: string;
  readonly provider: ParameterProvider;
}

/** What decides whether a flow is valid. */
export interface PlanOptions {
  readonly catalog: Catalog;
  /** The order of precedence is `parameters`, `environment`, `providers`, `fileParameters`, then the flow's own. */
  readonly parameters?: readonly ParameterValue[];
  readonly environment?: Readonly<Record<string, string | undefined>>;
  readonly providers?: readonly NamedProvider[];
  readonly fileParameters?: readonly ParameterValue[];
  /** Expressions see these ahead of the environment. */
  readonly systemProperties?: Readonly<Record<string, string>>;
  readonly overrides?: readonly PropertyOverride[];
  /** Services that the flow refers to but does not hold. */
  readonly services?: readonly Component[];
  /** Output ports, at any depth, that fail the transaction. */
  readonly failurePorts?: readonly string[];
  /** For checking a flow without running it: a missing secret is then only a warning. */
  readonly withoutSecrets?: boolean;
  /** There are providers that were not asked, so any parameter without a value counts as a missing secret. */
  readonly withoutProviders?: boolean;
}

/** Once one is reached, a transaction takes in no more data. */
export interface Thresholds {
  readonly flowFiles?: number;
  readonly bytes?: number;
  readonly milliseconds?: number;
}

export interface ProcessorIdentity {
  readonly id: string;
  readonly name: string;
  readonly type: string;
}

export interface TransactionReport {
  /** In epoch milliseconds. */
  readonly startedAt: number;
  readonly milliseconds: number;
  readonly read: number;
  /** Why it rolled back, if it did. */
  readonly failure?: TransactionError;
  /** What each processor did in it, upstream first. */
  readonly processors: readonly ProcessorStatus[];
}

/** A FlowFile leaving a processor or a port. */
export interface Routing {
  readonly from: Vertex;
  /** Empty for a port. */
  readonly relationship: string;
  readonly flowFile: FlowFile;
  readonly cause: unknown;
  /** Each destination after the first gets a copy. There are none if the relationship is auto-terminated. */
  readonly deliveries: readonly { readonly to: Vertex; readonly flowFile: FlowFile }[];
}

/** How a valid flow runs. Times are in milliseconds. */
export interface RunOptions {
  /** `./.headrace` unless set. It is made only when something is written there. */
  readonly workDirectory?: string;
  /** With one, all content past 256 KB is kept there. Without, large content spills to the working directory. */
  readonly contentDirectory?: string;
  readonly thresholds?: Thresholds;
  /** A transaction with no progress for this long rolls back: 10 minutes unless set. */
  readonly timeout?: number;
  readonly serviceStartTimeout?: number;
  readonly processorStartTimeout?: number;
  /** How often to log every processor's status; never unless set. */
  readonly statusInterval?: number;
  readonly log?: LogOptions;
  /** Files in the working directory unless set. */
  readonly stateStore?: StateStore;
  /** Drops, in place of handing to the caller, what a sink sends straight from `success` to an output port. */
  readonly skipDeliveredOutput?: boolean;
  /** What components get from `context.facility`. */
  readonly facilities?: readonly (readonly [ServiceType<unknown>, unknown])[];
  /** How many transactions may overlap, each in its own copy of the processors: 1 unless set. */
  readonly concurrency?: number;
  /** Which of several threads or processes this is, where they divide the sources' data between them. */
  readonly share?: Share;
  /** Sets aside, in this directory, a FlowFile that fails the flow when it is alone: 3 times, unless set. */
  readonly deadLetter?: { readonly directory: string; readonly maxAttempts?: number };
  /** Called as each transaction ends that moved data or failed. It must not throw. */
  readonly onTransaction?: (report: TransactionReport) => void;
  /** Wraps each processor's step, for tracing and coverage. */
  readonly intercept?: (step: Step, processor: ProcessorIdentity) => Step;
  /** Sees each FlowFile as it is routed, which an attempt that is retried is not. It must not throw. */
  readonly onRoute?: (routing: Routing) => void;
}

export interface StartOptions extends RunOptions {
  /** The flow is to run until it is stopped. Its independent parts then have their own transactions. */
  readonly continuous?: boolean;
}
