import { didYouMean, type ProcessorContext, type Routes } from '@headrace/sdk';
import { newCallLoop, type Call, type Later, type Progress } from './call-loop.ts';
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

/** Calls a function with each element, in order. An element that fails passes on nothing of what it had made. */
export function functionStep(call: Call, sideOutputs: readonly string[], context: ProcessorContext): PackStep {
  const callEach = newCallLoop();
  const send = sender(context);
  const sideSenders = new Map(sideOutputs.map((name) => [name, sender(context, name)]));
  let current: Progress | undefined;

  function inProgress(): Progress {
    if (current) return current;
    throw new Error('An element was passed on after its function had ended. Await all that the function starts.');
  }

  const consumer: Consumer<unknown> = {
    consume(element) {
      const progress = inProgress();
      if (element !== undefined && element !== null) progress.results[progress.size++] = element;
    },
  };
  const execution = {
    emit(name: string, element: unknown): void {
      if (sideSenders.has(name)) return void inProgress().emitted.push([name, element]);
      throw new Error(`There is no named sink or side output "${name}".${didYouMean(name, sideOutputs)}`);
    },
  };
  const elementContext: ElementContext = {
    log: context.log,
    attribute: (name) => (!current || isPack(current.flowFile) ? undefined : current.flowFile.attribute(name)),
    execution: () => execution,
  };

  function fail(progress: Progress, to: Routes, error: unknown): void {
    progress.size = progress.sizeBefore;
    progress.emitted.length = progress.emittedBefore;
    failElement(to.failure!, progress.elements[progress.index], progress.flowFile, error);
  }

  /** Goes on to the end, or to a result that must be waited for. */
  function run(progress: Progress, to: Routes): Later | undefined {
    for (; ; progress.index++) {
      try {
        return callEach(call, progress, consumer, elementContext);
      } catch (error) {
        fail(progress, to, error);
      }
    }
  }

  async function runRest(progress: Progress, first: Later, to: Routes): Promise<void> {
    const { signal } = context.transaction;
    for (let later: Later | undefined = first; later; later = run(progress, to)) {
      try {
        for await (const element of 'then' in later ? [later] : later) {
          // After a rollback, the consumer may already belong to the next transaction.
          if (signal.aborted) return;
          consumer.consume(element);
        }
      } catch (error) {
        if (!signal.aborted) fail(progress, to, error);
      }
      if (signal.aborted) return;
      context.progress();
      progress.index++;
    }
    finish(progress, to);
  }

  function finish({ results, size, emitted, flowFile }: Progress, to: Routes): void {
    current = undefined;
    results.length = size;
    for (let at = 0; at < size; at += PACK_SIZE) {
      send(to.success!, size <= PACK_SIZE ? results : results.slice(at, at + PACK_SIZE), flowFile);
    }
    for (const [name, element] of emitted) sideSenders.get(name)!(to[name]!, [element], flowFile);
  }

  return {
    takesPacks: true,
    transform(flowFile, to) {
      const elements = elementsOf(flowFile);
      const results = new Array(elements.length);
      const progress = { flowFile, elements, index: 0, results, size: 0, emitted: [], sizeBefore: 0, emittedBefore: 0 };
      current = progress;
      const later = run(progress, to);
      return later ? runRest(progress, later, to) : finish(progress, to);
    },
  };
}
