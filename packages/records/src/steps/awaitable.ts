import type { Work } from '@headrace/sdk';

export type Awaitable<T> = T | Promise<T>;

/** `then`, without a promise where the value is at hand. */
export function andThen<T, R>(value: Awaitable<T>, next: (value: T) => Awaitable<R>): Awaitable<R> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** Work that yields a promise to wait for it, or nothing to let the engine run. */
export type Task<T = void> = Generator<Promise<unknown> | void, T, unknown>;

/** `await` within a task: `yield* settled(value)`. */
export function* settled<T>(value: Awaitable<T>): Task<T> {
  return value instanceof Promise ? ((yield value) as T) : value;
}

/** Runs a task as a step's work. One that never yields makes no promise. */
export function runTask(task: Task): Work {
  const first = task.next();
  return first.done ? undefined : resume(task, first);
}

async function* resume(task: Task, first: ReturnType<Task['next']>): AsyncGenerator<void, void> {
  for (let state = first; !state.done;) {
    if (state.value === undefined) {
      yield;
      state = task.next();
    } else {
      state = await state.value.then(
        (value) => task.next(value),
        (error: unknown) => task.throw(error),
      );
    }
  }
}
