import { compileFunction } from 'node:vm';
import { property, type Property, type PropertyOptions, type ValueFor } from '@headrace/sdk';

export type AnyFunction = (...args: unknown[]) => unknown;

const REFERENCE = /^\(code \d+\)$/;

const held = new Map<string, WeakRef<object>>();
const owned = new WeakMap<object, object[]>();
const collected = new FinalizationRegistry<string>((reference) => held.delete(reference));
let count = 0;

/** Properties are text, so a function or a collection from code is named by this. It lives as long as `owner`. */
export function referenceTo(value: object, owner: object): string {
  owned.set(owner, [...(owned.get(owner) ?? []), value]);
  const reference = `(code ${++count})`;
  held.set(reference, new WeakRef(value));
  collected.register(value, reference);
  return reference;
}

export const isCodeReference = (text: string): boolean => REFERENCE.test(text);

export function referredTo(reference: string): object {
  const value = held.get(reference)?.deref();
  if (!value) throw new Error('it stands for code of a TypeScript pipeline that is not loaded. Run that file instead');
  return value;
}

/** Checks the script's syntax. It runs only when the result is called, which returns the script's function. */
export function compileScript(script: string): () => AnyFunction {
  let run: () => unknown;
  if (isCodeReference(script)) {
    const code = referredTo(script);
    run = () => code;
  } else if (/^\s*[\w.$]+::\w+\s*$/.test(script)) {
    throw new Error('a Java method cannot be called. Write the function in JavaScript');
  } else {
    const compile = (body: string): (() => unknown) => compileFunction(body, [], { filename: 'script' }) as never;
    try {
      run = compile(`return (${script}\n);`);
    } catch {
      run = compile(`${script}\n;return process;`);
    }
  }
  return () => {
    const result = run();
    if (typeof result !== 'function') throw new Error('The script must be a function, or define one named "process".');
    return result as AnyFunction;
  };
}

/** A property that holds a JavaScript function. */
export const scriptProperty = <const Options extends PropertyOptions>(
  name: string,
  options: Options,
): Property<ValueFor<() => AnyFunction, Options>> => property.parsed(name, compileScript, options);
