import type { Logger } from '@headrace/sdk';

export interface Consumer<Element> {
  /** Passes an element on. Call it any number of times, before the function returns. */
  consume(element: Element): void;
}

export interface Execution {
  /** Sends an element to a named sink or a side output. */
  emit(name: string, element: unknown): void;
}

export interface ElementContext {
  readonly log: Logger;
  /** An attribute of the element's FlowFile, if a component has given it any. */
  attribute(name: string): string | undefined;
  execution(): Execution;
}

/** What it returns goes on, unless that is null or undefined. It may be async, or a generator. */
export type ElementFunction<Input, Result, Consumed = never> = (
  element: Input,
  consumer: Consumer<Consumed>,
  context: ElementContext,
) => Result;

/** The elements that go on when a function returns `Result`. */
export type ElementsOf<Result> = Exclude<
  Result extends Generator<infer Element> | AsyncGenerator<infer Element> ? Element : Awaited<Result>,
  null | undefined | void
>;

/** Takes elements that failed. If it returns, they count as dealt with; if it throws, their batch fails. */
export type ExceptionHandler<Element = unknown> = (
  elements: readonly Element[],
  context: ElementContext,
  error: unknown,
) => void | Promise<void>;
