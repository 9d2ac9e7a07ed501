import type { Evaluation, Template } from '@headrace/expression';
import type { FlowFile } from '../flow-file.ts';
import type { ServiceType } from '../services/service-type.ts';
import type { ResourceDefinition } from './resource.ts';

export interface PropertyOptions {
  readonly description?: string;
  /** Text, as it would stand in a flow. */
  readonly default?: string;
  readonly required?: boolean;
  /** The names that it had in earlier NiFi releases. */
  readonly formerly?: string | readonly string[];
  /**
   * Allows Expression Language. With `environment` it is evaluated once, at load. With `flowfile` the property's
   * value is a function, to call with each FlowFile (or with none, in a source).
   */
  readonly expressions?: 'environment' | 'flowfile';
  /**
   * The property applies only while each of these others, by key, has one of the listed values (or any value, for an
   * empty list). Otherwise it is not checked, and reads as its default.
   */
  readonly when?: Readonly<Record<string, readonly string[]>>;
}

/** A property's declaration. `Value` is what `create` gets for it. */
export interface Property<Value = unknown> extends PropertyOptions {
  readonly name: string;
  /** What sort of value it takes, for reference pages and schemas. */
  readonly kind: string;
  /** Throws an error that says what was expected. `siblings` has the values of the properties declared before it. */
  readonly parse: (text: string, siblings: Readonly<Record<string, unknown>>) => unknown;
  readonly sensitive?: boolean;
  /** Allowed values, and the name that NiFi shows for each. */
  readonly choices?: Readonly<Record<string, string>>;
  readonly service?: ServiceType<unknown>;
  readonly resource?: ResourceDefinition;
  /** Never set: it carries the value's type for the type checker. */
  readonly value?: Value;
}

export type Properties = Readonly<Record<string, Property>>;

/** A value that may depend on a FlowFile. Calling it throws if the expression fails or its result does not parse. */
export interface PerFlowFile<T> {
  (flowFile?: FlowFile, evaluation?: Evaluation): T;
  /** True when it holds no expression, so that one call serves for all. */
  readonly isConstant: boolean;
  readonly template: Template;
}

type Evaluated<T, Options> = Options extends { expressions: 'flowfile' } ? PerFlowFile<T> : T;

type IsAlwaysSet<Options> = Options extends { default: string }
  ? true
  : Options extends { when: object }
    ? false
    : Options extends { required: true }
      ? true
      : false;

export type ValueFor<T, Options> = Evaluated<T, Options> | (IsAlwaysSet<Options> extends true ? never : undefined);

export type ValueOf<P> = P extends Property<infer Value> ? Value : never;

/** What `create` gets: each declared property by its key, and the user's own properties as `dynamic`. */
export type Values<P extends Properties, Dynamic = undefined> = { readonly [Key in keyof P]: ValueOf<P[Key]> } & {
  readonly dynamic: ReadonlyMap<string, NonNullable<ValueOf<Dynamic>>>;
};
