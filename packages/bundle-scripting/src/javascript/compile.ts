import { compileFunction, type Context } from 'node:vm';
import { describeError } from '@headrace/sdk';
import type { Script } from '../scripts/script.ts';
import { checkJavaType } from './java-types.ts';

export interface Compiled {
  readonly isAsync: boolean;
  /** Takes the bindings, and gives the function that runs the script once. */
  readonly bind: (...bindings: unknown[]) => () => unknown;
}

/** An error of the script, with the line that it came from. */
export function located(error: unknown, { name }: Script): Error {
  const stack = String((error as Partial<Error> | undefined)?.stack);
  const line = /^\d+/.exec(stack.split(`${name}:`)[1] ?? '')?.[0];
  return new Error(`${name}${line ? `, line ${line}` : ''}: ${describeError(error)}`, { cause: error });
}

/** Nashorn's `for each (x in items)`, as `for (x of items)` over the values. Lines keep their numbers. */
function withoutForEach(text: string): string {
  const head = /\bfor\s+each\s*\(\s*((?:(?:var|let|const)\s+)?[\w$]+)\s+in\b((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g;
  return text.replace(head, 'for ($1 of Object.values($2))');
}

async function plainJavaScript({ text, name }: Script, isTypeScript: boolean): Promise<string> {
  for (const [, type] of text.matchAll(/^(?!\s*(?:\/\/|\/?\*)).*?\bJava\.type\(\s*['"]([^'"]+)['"]\s*\)/gm))
    checkJavaType(type!);
  if (!isTypeScript && !/^\s*import\s.*['"]/m.test(text)) return text;
  const { transform } = await import('sucrase');
  try {
    return transform(text, {
      transforms: isTypeScript ? ['typescript', 'imports'] : ['imports'],
      disableESTransforms: true,
    }).code;
  } catch (error) {
    throw new Error(`${name}, line ${(error as { loc?: { line: number } }).loc?.line}: ${describeError(error)}`);
  }
}

/** Runs none of the script. One that awaits becomes an async function; the others make no promise. */
export async function compileScript(
  script: Script,
  isTypeScript: boolean,
  bindings: string[],
  realm?: Context,
): Promise<Compiled> {
  const text = (await plainJavaScript(script, isTypeScript)).replace(/^#!/, '//');
  const options = { filename: script.name, parsingContext: realm };
  const isAsync = /\bawait\b/.test(text);
  let failure: unknown;
  for (const body of new Set([text, withoutForEach(text)])) {
    try {
      // A function within a function, so that the script may declare a name that is also a binding.
      const bind = compileFunction(`return ${isAsync ? 'async ' : ''}function () {${body}\n}`, bindings, options);
      return { isAsync, bind: bind as Compiled['bind'] };
    } catch (error) {
      failure = error;
    }
  }
  throw located(failure, script);
}
