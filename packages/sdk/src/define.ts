import type { Template } from '@headrace/expression';
import type { ComponentContext, Effect, ProcessorContext } from './context.ts';
import type { ProblemCode } from './problem.ts';
import type { Properties, Property, Values } from './properties/types.ts';
import type { Secret } from './secret.ts';
import type { ServiceType } from './services/service-type.ts';
import type { Step, Transform } from './step.ts';

type Awaitable<T> = T | Promise<T>;

export interface Closeable {
  close?(): void | Promise<void>;
}

/** A component's settings as the flow gives them, before parameters are filled in, for `migrate` to rewrite. */
export interface Settings {
  /** The type that the flow names, which may be a former one. */
  readonly type: string;
  /** The version of the bundle that the flow names, such as `1.23.2`. */
  readonly version: string | undefined;
  /** By name. Former names of declared properties are already replaced, and unset properties are left out. */
  readonly properties: Map<string, string | Secret>;
  /** Adds a controller service to the flow, for settings that have moved into one, and returns its identifier. */
  addService(type: string, properties: Readonly<Record<string, string | Secret | undefined>>): string;
  renameRelationship(former: string, current: string): void;
  /** For a relationship that the former type lacked: auto-terminates it unless the flow connects it. */
  terminateRelationship(name: string): void;
}

export interface Validation {
  error(message: string, code?: ProblemCode): void;
  warn(message: string): void;
  compile(text: string): Template;
}

export interface Neighbour {
  readonly name: string;
  readonly type: string;
  readonly effect: Effect | undefined;
}

interface Declaration<P extends Properties, Dynamic> {
  /** NiFi's class name, or your own in the same style. */
  readonly type: string;
  /** Other class names that this component answers to. */
  readonly formerly?: readonly string[];
  readonly summary: string;
  /** Markdown for the reference page. */
  readonly details?: string;
  /** Each deliberate difference from NiFi, with its reason. */
  readonly differences?: readonly string[];
  readonly properties: P;
  /** Allows properties that the user names. Its own name says what such a name means. */
  readonly dynamic?: Dynamic;
  /** Rewrites the settings of a former type or release into today's. Throw `UnsupportedError` for what cannot be. */
  migrate?(settings: Settings): void;
  /** Checks what involves several properties, once each is valid alone. It opens no connection. */
  validate?(values: Values<P, Dynamic>, validation: Validation): void | Promise<void>;
}

export interface ProcessorDeclaration<P extends Properties, Dynamic, Relationship extends string> extends Declaration<
  P,
  Dynamic
> {
  /** `required` unless set. With `forbidden` it is a source; with `allowed`, a source when nothing feeds it. */
  readonly input?: 'required' | 'allowed' | 'forbidden';
  /** Use a function where they depend on the properties. */
  readonly relationships: readonly Relationship[] | ((values: Values<P, Dynamic>) => readonly Relationship[]);
  /** Relationships that a flow may leave unconnected, as NiFi auto-terminates them by default. */
  readonly optionalRelationships?: readonly string[];
  /** The attributes that it writes, each with its meaning. */
  readonly writes?: Readonly<Record<string, string>>;
  readonly effect?: Effect;
  /** It must see all FlowFiles in one place, so the flow cannot run as several copies. */
  readonly serial?: boolean;
  readonly source?: {
    /** It waits for others to send, so it runs only under `--continuous`. */
    readonly listens?: boolean;
    /** Although it has input, it is also polled under `--continuous`, to notice what does not happen. */
    readonly watches?: boolean;
    /** False if data that is rolled back is not read again. */
    readonly replays?: boolean;
    /** It tells its senders of a failure itself, so a rollback leads to no pause and to no dead letter. */
    readonly answers?: boolean;
    /** Several instances can read side by side without reading the same data. */
    readonly shareable?: boolean;
  };
  /** A warning about the processors that can get what goes to a relationship, if there is cause for one. */
  warnOfDownstream?(after: (relationship: NoInfer<Relationship>) => readonly Neighbour[]): string | undefined;
  /** Does all that can be done once: compiling, connecting, opening state. */
  create(
    values: Values<P, Dynamic>,
    context: ProcessorContext,
  ): Awaitable<Transform<NoInfer<Relationship>> | Step<NoInfer<Relationship>>>;
}

export interface ServiceDeclaration<P extends Properties, Dynamic, Api> extends Declaration<P, Dynamic> {
  /** The first is checked against what `create` returns. */
  readonly provides: readonly [ServiceType<Api>, ...ServiceType<unknown>[]] | readonly [];
  /** It starts even if no component refers to it, like a server. */
  readonly standalone?: boolean;
  /** For one that is slow to start, like a JVM: it gets at least this many milliseconds. */
  readonly startTimeout?: number;
  /**
   * Its users exchange data through it, like a cache, so they must share their transactions.
   * A function names the store, where several services can lead to the same one.
   */
  readonly joinsUsers?: boolean | ((values: Values<P, Dynamic>) => string);
  readonly effect?: Effect;
  /** Transactions may overlap, so a method that takes part in one has it passed in. */
  create(values: Values<P, Dynamic>, context: ComponentContext): Awaitable<NoInfer<Api> & Closeable>;
}

/** Totals since the flow started. */
export interface ProcessorStatus {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly received: number;
  readonly sent: number;
  /** Routed with a cause. */
  readonly failed: number;
  /** Auto-terminated or expired. */
  readonly dropped: number;
  readonly queued: number;
  readonly milliseconds: number;
}

export interface FlowStatus {
  readonly name: string;
  readonly committed: number;
  readonly rolledBack: number;
  /** FlowFiles that committed transactions took in, sent to output ports, and parked. */
  readonly read: number;
  readonly output: number;
  readonly parked: number;
  /** Those that went to the dead-letter directory. */
  readonly setAside: number;
  readonly processors: readonly ProcessorStatus[];
  readonly counters: Readonly<Record<string, number>>;
}

export interface ReportingTask extends Closeable {
  /** Called once each period. An error is logged and does not stop the flow. */
  report(status: FlowStatus): void | Promise<void>;
}

export interface ParameterProvider extends Closeable {
  /** Undefined only if the store has no such parameter; a store that is denied or out of reach throws. */
  get(context: string, parameter: string): Awaitable<string | Secret | undefined>;
}

export interface TaskDeclaration<P extends Properties, Dynamic, Instance> extends Declaration<P, Dynamic> {
  create(values: Values<P, Dynamic>, context: ComponentContext): Awaitable<Instance>;
}

type AnyDynamic = Property | undefined;

export type ProcessorDefinition = ProcessorDeclaration<Properties, AnyDynamic, string> & { readonly kind: 'processor' };
export type ServiceDefinition = ServiceDeclaration<Properties, AnyDynamic, unknown> & { readonly kind: 'service' };
export type ReportingTaskDefinition = TaskDeclaration<Properties, AnyDynamic, ReportingTask> & {
  readonly kind: 'reporting-task';
};
export type ParameterProviderDefinition = TaskDeclaration<Properties, AnyDynamic, ParameterProvider> & {
  readonly kind: 'parameter-provider';
};

export type ComponentDefinition =
  ProcessorDefinition | ServiceDefinition | ReportingTaskDefinition | ParameterProviderDefinition;

export type ComponentKind = ComponentDefinition['kind'];

export function defineProcessor<
  P extends Properties,
  const Relationship extends string,
  Dynamic extends AnyDynamic = undefined,
>(declaration: ProcessorDeclaration<P, Dynamic, Relationship>): ProcessorDefinition {
  return { ...declaration, kind: 'processor' } as unknown as ProcessorDefinition;
}

export function defineService<P extends Properties, Api = object, Dynamic extends AnyDynamic = undefined>(
  declaration: ServiceDeclaration<P, Dynamic, Api>,
): ServiceDefinition {
  return { ...declaration, kind: 'service' } as unknown as ServiceDefinition;
}

export function defineReportingTask<P extends Properties, Dynamic extends AnyDynamic = undefined>(
  declaration: TaskDeclaration<P, Dynamic, ReportingTask>,
): ReportingTaskDefinition {
  return { ...declaration, kind: 'reporting-task' } as unknown as ReportingTaskDefinition;
}

export function defineParameterProvider<P extends Properties, Dynamic extends AnyDynamic = undefined>(
  declaration: TaskDeclaration<P, Dynamic, ParameterProvider>,
): ParameterProviderDefinition {
  return { ...declaration, kind: 'parameter-provider' } as unknown as ParameterProviderDefinition;
}
