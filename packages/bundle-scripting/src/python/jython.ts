import { UnsupportedError } from '@headrace/sdk';
import { hostedStep, processorHost } from '../host/hosted-step.ts';
import type { Language } from '../scripts/languages.ts';
import { askPython, pythonCommand } from './runtime.ts';

/** ExecuteScript's Python. */
export const jython: Language = {
  async check(script) {
    const [missing] = await askPython<string[]>({ op: 'check', script });
    if (missing)
      throw new UnsupportedError(
        `Python runs without a JVM, and has no ${missing}. Use Python's own means, or Groovy.`,
      );
  },
  step(script, environment, context) {
    const settings = { language: 'Python', command: pythonCommand, start: { op: 'script', script } };
    return hostedStep(processorHost(settings, environment, context), environment, context);
  },
};
