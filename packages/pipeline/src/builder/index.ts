export {
  Message,
  type Consumer,
  type ElementContext,
  type ElementFunction,
  type ExceptionHandler,
} from '@headrace/bundle-pipeline/elements';
export { HttpMethod, HttpProtocol, HttpUpdateRequest } from '../operators/http.ts';
export type { ConfigurationValue, Configurator } from './configurator.ts';
export type { Processor, Sink, Source, StepBuilder } from './step-builder.ts';
export * from './steps.ts';
export {
  definePipeline,
  type ErrorHandling,
  type Pipeline,
  type Stream,
  type StreamBuilder,
} from './stream-builder.ts';
