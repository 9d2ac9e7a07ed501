import type { ElementFunction, ElementsOf, ExceptionHandler } from '@headrace/bundle-pipeline/elements';
import { nodeFrom, type ConfigNode, type Configuration } from '@headrace/config/yaml';
import { ConfigurationError, describeError, type Place } from '@headrace/sdk';
import { ConfigurationValue, type Configurator } from './configurator.ts';
import type { Processor, Sink, Source, StepDefinition } from './step-builder.ts';
import type { ComponentProperties } from './steps.ts';

export interface Pipeline {
  define(stream: StreamBuilder): unknown;
}

/** Gives the function's argument its type. Export the result by default, or pass it to `loadFlow`. */
export const definePipeline = (define: Pipeline['define']): Pipeline => ({ define });

export interface StreamBuilder {
  name(name: string): StreamBuilder;
  withName(name: string): StreamBuilder;
  /** Adds a controller service, which NiFi processors refer to by its name. */
  withResource(name: string, type: string, properties?: ComponentProperties): StreamBuilder;
  getExecutionContext(): { configurator(): Configurator };
  configurator(): Configurator;
  onError(): ErrorHandling;
  consumeFromSource<Element>(source: Source<Element>): Stream<Element>;
}

export interface ErrorHandling {
  /** Takes the failed elements of every step that has no handler of its own. */
  setExceptionHandler(handler: ExceptionHandler): ErrorHandling;
  /** Handlers and functions write to it with `context.execution().emit(name, element)`. */
  addNamedSink(name: string, sink: Sink<never>): ErrorHandling;
}

export interface Stream<Element> {
  processWith<Output>(step: Processor<Element, Output>): Stream<Output>;
  /** To pass elements to the consumer, give it its type: `(line, words: Consumer<string>) => …`. */
  processWith<Result, Consumed = never>(
    step: ElementFunction<Element, Result, Consumed>,
    onError?: ExceptionHandler<Element>,
  ): Stream<ElementsOf<Result> | Consumed>;
  filter<Kept extends Element>(keeps: (element: Element) => element is Kept): Stream<Kept>;
  filter(keeps: (element: Element) => boolean): Stream<Element>;
  terminateWithSink(sink: Sink<Element>): void;
}

/** Runs the user's `define`, and returns the definition that it amounts to. */
export async function definitionOf(
  pipeline: Pipeline,
  configuration: Configuration,
  place: Place,
  defaultName: string,
): Promise<ConfigNode> {
  const lists = { resources: [] as object[], processors: [] as object[], sinks: [] as object[] };
  const written: Record<string, unknown> = { version: 1, name: defaultName, ...lists };
  const configurator: Configurator = { findByPath: (path) => new ConfigurationValue(path, configuration, place) };

  function take(step: unknown, role: string): Record<string, unknown> {
    const given = step as Partial<StepDefinition<never, never, unknown>> | undefined;
    if (given?.role !== role) throw new Error(`A ${role} was expected. Make one with Sources, Processors or Sinks.`);
    return given.written!;
  }

  /** Each stream is continued once: a second use would silently join the end of the first. */
  function stream(): Stream<unknown> {
    let isContinued = false;
    const add = (action: () => unknown): Stream<unknown> => {
      if (isContinued) throw new Error('A stream can be continued only once. To branch, emit to a named sink.');
      isContinued = true;
      action();
      return stream();
    };
    const processWith = (step: unknown, handler?: unknown): Stream<never> =>
      add(() =>
        lists.processors.push(
          typeof step === 'function'
            ? { javascript: { script: step }, onError: handler && { handler } }
            : take(step, 'processor'),
        ),
      ) as Stream<never>;
    return {
      processWith,
      filter: (keeps: (element: unknown) => unknown) =>
        processWith((element: unknown) => {
          const verdict = keeps(element);
          if (verdict instanceof Promise) return verdict.then((isKept) => (isKept ? element : undefined));
          return verdict ? element : undefined;
        }),
      terminateWithSink: (sink) => void add(() => (written.sink = take(sink, 'sink'))),
    };
  }

  const errors: ErrorHandling = {
    setExceptionHandler: (handler) => ((written.onError = { handler }), errors),
    addNamedSink: (name, sink) => (lists.sinks.push({ ...take(sink, 'sink'), name }), errors),
  };
  const withName = (name: string): StreamBuilder => ((written.name = name), builder);
  const builder: StreamBuilder = {
    name: withName,
    withName,
    withResource: (name, type, properties = {}) => (lists.resources.push({ name, [type]: properties }), builder),
    getExecutionContext: () => builder,
    configurator: () => configurator,
    onError: () => errors,
    consumeFromSource<Element>(source: Source<Element>) {
      if (written.source) throw new Error('A pipeline has one source.');
      written.source = take(source, 'source');
      return stream() as Stream<Element>;
    },
  };

  await configuration.prefetch(configuration.root);
  try {
    await pipeline.define(builder);
    if (!written.sink) throw new Error('It must call consumeFromSource, and end with terminateWithSink.');
  } catch (error) {
    if (error instanceof ConfigurationError) throw error;
    throw ConfigurationError.of(
      'unreadable-flow',
      `The pipeline could not be defined: ${describeError(error)}`,
      placeOfError(error, place),
    );
  }
  return nodeFrom(written, '', place);
}

/** The line of the user's file that an error came through. */
export function placeOfError(error: unknown, { file }: Place): Place {
  const { stack = '' } = Object(error) as Partial<Error>;
  const name = file.split(/[\\/]/).at(-1)!;
  const [, line, column] = /^(\d+):(\d+)/.exec(stack.split(`${name}:`)[1] ?? '') ?? [];
  return line ? { file, line: Number(line), column: Number(column) } : { file };
}
