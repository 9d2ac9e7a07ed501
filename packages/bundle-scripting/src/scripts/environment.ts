import { didYouMean, memoize, type Template } from '@headrace/expression';
import type { ComponentContext, PerFlowFile, ProcessorContext, ServiceHandle, State } from '@headrace/sdk';
import type { Script } from './script.ts';

export type Texts = Readonly<Record<string, string>>;

export const templatesOf = (values: Iterable<readonly [string, PerFlowFile<unknown>]>): Map<string, Template> =>
  new Map(Array.from(values, ([name, { template }]) => [name, template]));

/** State locks the working directory, so it is opened only for a script that could use it. */
export const stateFor = async (script: Script, context: ProcessorContext): Promise<State | undefined> =>
  script.modules.length > 0 || /stateManager|(get|set|clear|replace)State/i.test(script.text)
    ? context.state()
    : undefined;

/** What a script in any language can reach besides its FlowFiles: properties, services and state. */
export class ScriptEnvironment {
  readonly context: ComponentContext;
  readonly properties: ReadonlyMap<string, Template>;
  readonly compile: (text: string) => Template;
  private readonly state: State | undefined;

  constructor(context: ComponentContext, properties: ReadonlyMap<string, Template>, state?: State) {
    this.context = context;
    this.properties = properties;
    this.state = state;
    this.compile = memoize((text: string) => context.compile(text));
  }

  service(idOrName: string): ServiceHandle {
    const { services } = this.context;
    const found = services.find(({ id }) => id === idOrName) ?? services.find(({ name }) => name === idOrName);
    if (found) return found;
    const names = services.map(({ name }) => name);
    throw new Error(`There is no controller service "${idOrName}".${didYouMean(String(idOrName), names)}`);
  }

  /** NiFi keeps one map for each scope, `LOCAL` and `CLUSTER`. */
  getState(scope: string): Texts {
    return JSON.parse(this.opened().get(scope) ?? '{}') as Texts;
  }

  setState(scope: string, values: Texts): void {
    if (Object.keys(values).length === 0) this.opened().delete(scope);
    else this.opened().set(scope, JSON.stringify(values));
  }

  private opened(): State {
    if (!this.state)
      throw new Error('This script has no state: only a processor whose script names getStateManager has.');
    return this.state;
  }
}
