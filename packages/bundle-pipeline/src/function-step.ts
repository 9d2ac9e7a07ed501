import { didYouMean, type FlowFile, type ProcessorContext, type Routes } from '@headrace/sdk';
import {
  elementsOf,
  isPack,
  PACK_SIZE,
  sender,
  type Consumer,
  type ElementContext,
  type PackStep,
} from './elements/index.ts';
import { failElement } from './failures.ts';

type Call = (element: unknown, consumer: Consumer<unknown>, context: ElementContext, flowFile: FlowFile) => unknown;
type Later = PromiseLike<unknown> | Generator | AsyncGenerator;

const isLater = (value: object): value is Later =>
  typeof (value as Promise<unknown>).then === 'function' ||
  (typeof (value as Generator).next === 'function' && typeof (value as Generator).throw === 'function');

/** Calls a function with each element, in order. An element that fails passes on nothing of what it had made. */
export function functionStep(call: Call, sideOutputs: readonly string[], context: ProcessorContext): PackStep {
  const send = sender(context);
  const sideSenders = new Map(sideOutputs.map((name) => [name, sender(context, name)]));
  let current: FlowFile;
  let results: unknown[] = [];
  let emitted: [name: string, element: unknown][] = [];

  const consumer: Consumer<unknown> = { consume: (element) => void (element == null || results.push(element)) };
  const execution = {
    emit(name: string, element: unknown): void {
      if (sideSenders.has(name)) return void emitted.push([name, element]);
      throw new Error(`There is no named sink or side output "${name}".${didYouMean(name, sideOutputs)}`);
    },
  };
  const elementContext: ElementContext = {
    log: context.log,
    attribute: (name) => (isPack(current) ? undefined : current.attribute(name)),
    execution: () => execution,
  };

  function undoing(element: unknown, to: Routes, resultCount: number, emittedCount: number): (error: unknown) => void {
    return (error) => {
      [results.length, emitted.length] = [resultCount, emittedCount];
      failElement(to.failure!, element, current, error);
    };
  }

  async function complete(later: Later): Promise<void> {
    if ('then' in later) consumer.consume(await later);
    else for await (const element of later) consumer.consume(element);
    context.progress();
  }

  /** Stops at a result that must be waited for, and returns the promise of the index to go on from. */
  function run(elements: readonly unknown[], from: number, to: Routes): Promise<number> | undefined {
    const [output, sideOutput] = [results, emitted];
    for (let index = from; index < elements.length; index++) {
      const [resultCount, emittedCount] = [output.length, sideOutput.length];
      try {
        const result = call(elements[index], consumer, elementContext, current);
        if (result === undefined || result === null) continue;
        if (typeof result === 'object' && isLater(result)) {
          return complete(result)
            .catch(undoing(elements[index], to, resultCount, emittedCount))
            .then(() => index + 1);
        }
        output.push(result);
      } catch (error) {
        undoing(elements[index], to, resultCount, emittedCount)(error);
      }
    }
    return undefined;
  }

  function finish(to: Routes): void {
    if (results.length <= PACK_SIZE) send(to.success!, results, current);
    else
      for (let at = 0; at < results.length; at += PACK_SIZE)
        send(to.success!, results.slice(at, at + PACK_SIZE), current);
    for (const [name, element] of emitted) sideSenders.get(name)!(to[name]!, [element], current);
  }

  async function runRest(elements: readonly unknown[], first: Promise<number>, to: Routes): Promise<void> {
    const { signal } = context.transaction;
    for (let waiting: Promise<number> | undefined = first; waiting;) {
      const next: number = await waiting;
      if (signal.aborted) return;
      waiting = run(elements, next, to);
    }
    finish(to);
  }

  return {
    takesPacks: true,
    transform(flowFile, to) {
      [current, results, emitted] = [flowFile, [], []];
      const elements = elementsOf(flowFile);
      const waiting = run(elements, 0, to);
      return waiting ? runRest(elements, waiting, to) : finish(to);
    },
  };
}
