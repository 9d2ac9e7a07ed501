import { compileFunction } from 'node:vm';
import type { FlowFile } from '@headrace/sdk';
import type { Consumer, ElementContext } from './elements/index.ts';

export type Call = (
  element: unknown,
  consumer: Consumer<unknown>,
  context: ElementContext,
  flowFile: FlowFile,
) => unknown;

export type Later = PromiseLike<unknown> | Generator | AsyncGenerator;

/** How far a function has got with the elements of one FlowFile. */
export interface Progress {
  readonly flowFile: FlowFile;
  readonly elements: readonly unknown[];
  /** Of the element that the function has, or gets next. */
  index: number;
  /** Made as long as the input, since growing an array costs more than most functions do. `size` of them are set. */
  readonly results: unknown[];
  size: number;
  readonly emitted: [name: string, element: unknown][];
  /** How much there was of each before the current element. */
  sizeBefore: number;
  emittedBefore: number;
}

/** Stops at an element whose result must be waited for, and returns that. It may use nothing outside itself. */
function callEach(
  call: Call,
  progress: Progress,
  consumer: Consumer<unknown>,
  context: ElementContext,
): Later | undefined {
  const { elements, results, emitted, flowFile } = progress;
  for (let index = progress.index; index < elements.length; index++) {
    progress.index = index;
    progress.sizeBefore = progress.size;
    progress.emittedBefore = emitted.length;
    const result = call(elements[index], consumer, context, flowFile) as
      Partial<Generator & Promise<unknown>> | null | undefined;
    if (result === undefined || result === null) continue;
    if (
      typeof result.then === 'function' ||
      (typeof result.next === 'function' && typeof result.throw === 'function')
    ) {
      return result as Later;
    }
    results[progress.size++] = result;
  }
  progress.index = elements.length;
  return undefined;
}

/** A copy for one step. V8 then sees only that step's function called from it, and can inline it. */
export const newCallLoop = (): typeof callEach => compileFunction(`return ${String(callEach)}`)() as typeof callEach;
