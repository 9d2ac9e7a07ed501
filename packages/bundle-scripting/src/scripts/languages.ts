import type { ProcessorContext, Step } from '@headrace/sdk';
import type { ScriptEnvironment } from './environment.ts';
import type { Script } from './script.ts';

export interface Language {
  /** Throws if the runtime is absent or the script cannot run. It runs none of the script. */
  check(script: Script): unknown;
  step(script: Script, environment: ScriptEnvironment, context: ProcessorContext): Step | Promise<Step>;
}

/** By NiFi's names for its script engines. */
export const languages = {
  ECMAScript: async () => (await import('../javascript/javascript-step.ts')).javaScript(false),
  TypeScript: async () => (await import('../javascript/javascript-step.ts')).javaScript(true),
  python: async () => (await import('../python/jython.ts')).jython,
  Groovy: async () => (await import('../groovy/groovy.ts')).groovy,
} satisfies Record<string, () => Promise<Language>>;
