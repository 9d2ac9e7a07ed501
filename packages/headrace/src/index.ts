export {
  AbortedError,
  CommitError,
  ComponentError,
  FailurePortError,
  memoryStateStore,
  StartError,
  TimeoutError,
  TransactionError,
  UsageError,
  type Dataflow,
  type InputOptions,
  type LogEntry,
  type LogOptions,
  type LoopOptions,
  type Output,
  type ParameterValue,
  type PropertyOverride,
  type StateRecord,
  type StateStore,
  type Thresholds,
  type TriggerOptions,
  type TriggerResult,
} from '@headrace/engine';
export type { Flow } from '@headrace/flow';
export * from '@headrace/sdk';
export { stockComponents } from './catalog.ts';
export * from './load.ts';
export type * from './options.ts';
