import type { FlowFile, ProcessorContext, Routes, Step } from '@headrace/sdk';
import type { ScriptEnvironment } from '../scripts/environment.ts';
import type { Language } from '../scripts/languages.ts';
import type { Script } from '../scripts/script.ts';
import { sessionStep } from '../scripts/session-step.ts';
import { compileScript, located } from './compile.ts';
import { scriptContext, scriptLog } from './context.ts';
import { gathering } from './gathering.ts';
import { Realm } from './realm.ts';
import { Relationship, Session } from './session.ts';

const BREATH = 50;

function isVariableName(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) && !RESERVED.has(name);
}

const RESERVED = new Set(
  'break case catch class const continue debugger default delete do else enum export extends false finally for function if import in instanceof new null return super switch this throw true try typeof var void while with'.split(
    ' ',
  ),
);

async function javaScriptStep(
  script: Script,
  isTypeScript: boolean,
  environment: ScriptEnvironment,
  context: ProcessorContext,
): Promise<Step> {
  const session = new Session(context);
  const api = scriptContext(environment, context);
  const realm = new Realm(script, context.log);
  const variables = [...environment.properties.keys()].filter(isVariableName);
  // Parameters are far faster to read than a realm's globals.
  const bindings = {
    ...Object.fromEntries(variables.map((name) => [name, api.getProperty(name)])),
    session,
    context: api,
    log: scriptLog(context.log),
    REL_SUCCESS: new Relationship('success'),
    REL_FAILURE: new Relationship('failure'),
  };
  const { isAsync, bind } = await compileScript(script, isTypeScript, Object.keys(bindings), realm.context);
  const run = bind(...Object.values(bindings));

  /** Tells whether input is left. */
  function runAWhile(): boolean {
    const end = performance.now() + BREATH;
    do {
      run();
      if (!Session.endRun(session)) return false;
    } while (performance.now() < end);
    return true;
  }

  function* runAll(flowFiles: readonly FlowFile[], to: Routes): Generator<void, void> {
    Session.begin(session, flowFiles, to);
    try {
      while (realm.within(context.timeout, runAWhile)) yield;
    } catch (error) {
      throw located(error, script);
    }
  }

  async function awaitAll(flowFiles: readonly FlowFile[], to: Routes): Promise<void> {
    // A run that outlives its transaction must not touch the next one's FlowFiles, so each batch has its own session.
    const own = new Session(context);
    const runOwn = bind(...Object.values({ ...bindings, session: own }));
    const { signal } = context.transaction;
    Session.begin(own, flowFiles, to);
    try {
      do {
        await realm.within(context.timeout, runOwn);
        signal.throwIfAborted();
        context.progress();
      } while (Session.endRun(own));
    } catch (error) {
      throw located(error, script);
    }
  }

  // Each entry into the realm starts a thread to enforce the timeout, which costs more than a short script does for a batch.
  return isAsync ? sessionStep(context, awaitAll) : gathering(sessionStep(context, runAll));
}

export const javaScript = (isTypeScript: boolean): Language => ({
  check: (script) => compileScript(script, isTypeScript, []),
  step: (script, environment, context) => javaScriptStep(script, isTypeScript, environment, context),
});
