import type { ComponentDefinition, FlowSource, LoadOptions, Place } from 'headrace';
import type { Attributes, Captured } from '../run-chain.ts';

/** At most one of these gives a FlowFile's content. */
export interface Body {
  readonly content?: string | Uint8Array;
  readonly file?: string;
  readonly json?: unknown;
}

export interface TestInput extends Body {
  /** A source to stand in for, or any port or processor to feed. Needed only if data can enter in several places. */
  readonly to?: string;
  readonly attributes?: Attributes;
}

/** What a mock does with a FlowFile. What it does not mention stays as it is. */
export interface Answer extends Body {
  /** Expression Language. The answer applies only to FlowFiles for which it is true. */
  readonly when?: string;
  /** How often it applies, before the next answer takes over. */
  readonly times?: number;
  readonly route?: string;
  /** The values may hold expressions. */
  readonly attributes?: Attributes;
  /** The processor throws this, which rolls the transaction back. */
  readonly error?: string;
}

/** Of a list, the first answer that applies is taken. */
export type Mock = Answer | readonly Answer[] | ((flowFile: Captured) => Answer | Promise<Answer>);

export interface FlowFileExpectation extends Body {
  readonly contains?: string;
  /** A JavaScript regular expression. */
  readonly matches?: string | RegExp;
  /** The content read as JSON, CSV, Avro, XML or Parquet. */
  readonly records?: unknown;
  /** Others may be there too. Null means that it is absent. */
  readonly attributes?: Readonly<Record<string, string | null>>;
  /** At a mock: what the processor's properties come to for this FlowFile. */
  readonly properties?: Readonly<Record<string, string | null>>;
}

/** A count, what each FlowFile is like, or the FlowFiles in their order. */
export type Expectation = number | (FlowFileExpectation & { readonly count?: number }) | readonly FlowFileExpectation[];

export interface Replacement {
  readonly type: string;
  readonly properties?: Readonly<Record<string, string | null>>;
}

/** One run of a flow, cut off from the outside. Components are named by name, `Group / Name`, identifier or type. */
export interface FlowTest extends Pick<
  LoadOptions,
  'config' | 'failurePorts' | 'services' | 'systemProperties' | 'extensionDirectories' | 'overrides'
> {
  readonly flow: FlowSource;
  readonly parameters?: Attributes;
  /** Empty unless set, whatever the process has. */
  readonly environment?: Attributes;
  /** Properties, by component. */
  readonly set?: Readonly<Record<string, Attributes>>;
  /** Other components to run in place of these processors or services. */
  readonly replace?: Readonly<Record<string, Replacement>>;
  /** Your own components, or a module that exports them as `components`. */
  readonly components?: readonly ComponentDefinition[] | string;
  /** These may touch the outside. */
  readonly real?: readonly string[];
  readonly mock?: Readonly<Record<string, Mock>>;
  readonly input?: TestInput | readonly TestInput[];
  /** The time at which the clock stands, in ISO 8601. */
  readonly clock?: string;
  readonly seed?: number;
  /** 30 seconds unless set. */
  readonly timeout?: string;
  /** By place: a port, a processor, `Processor:relationship`, or `From -> To`. */
  readonly expect?: Readonly<Record<string, Expectation>>;
  /** The flow must roll back; with text, for a reason that holds it. */
  readonly rollback?: boolean | string;
}

export interface SuiteTest extends FlowTest {
  readonly name: string;
  readonly place?: Place;
  readonly snapshot?: boolean;
}

/** A test file. */
export interface Suite {
  readonly file: string;
  readonly tests: readonly SuiteTest[];
}

export const listOf = <T>(given: T | readonly T[] | undefined): readonly T[] =>
  given === undefined ? [] : Array.isArray(given) ? given : [given as T];
