import { describeError, type Closeable, type ComponentContext, type Logger, type ServiceHandle } from '@headrace/sdk';
import { StartError } from '../errors.ts';
import { createLogger } from '../log.ts';
import type { RunOptions } from '../options.ts';
import { Configured, type ConfiguredService } from '../plan/components.ts';
import type { Plan } from '../plan/plan.ts';
import { DEFAULT_TIMEOUT, within } from './time.ts';

const SERVICE_START_TIMEOUT = 10_000;
const CLOSE_TIMEOUT = 10_000;

/** Creates a flow's components, each after the services that it uses, and closes them in the opposite order. */
export class RunningComponents {
  private readonly plan: Pick<Plan, 'servicesIn'>;
  private readonly options: RunOptions & { readonly workDirectory: string };
  private readonly services = new Map<Configured, Promise<unknown>>();
  private readonly started: { readonly instance: Closeable; readonly log: Logger }[] = [];

  constructor(plan: Pick<Plan, 'servicesIn'>, options: RunOptions & { readonly workDirectory: string }) {
    this.plan = plan;
    this.options = options;
  }

  contextFor(component: Configured): ComponentContext {
    const { spec, scope } = component;
    return {
      id: spec.id,
      name: spec.name,
      log: createLogger(this.options.log, spec.name),
      workDirectory: this.options.workDirectory,
      timeout: this.options.timeout ?? DEFAULT_TIMEOUT,
      facility: <T>(type: { name: string }) =>
        this.options.facilities?.find(([{ name }]) => name === type.name)?.[1] as T,
      compile: (text) => scope.compile(text),
      services: this.plan.servicesIn(scope).map((service) => this.handleFor(service)),
    };
  }

  service(service: ConfiguredService): Promise<unknown> {
    const timeout = Math.max(
      this.options.serviceStartTimeout ?? SERVICE_START_TIMEOUT,
      service.definition?.startTimeout ?? 0,
    );
    const starting = this.services.get(service) ?? this.start(service, this.contextFor(service), timeout);
    this.services.set(service, starting);
    return starting;
  }

  async start<Instance>(component: Configured, context: ComponentContext, timeout: number): Promise<Instance> {
    const { definition, values, problems } = component;
    const withServices = async (entries: Iterable<[string, unknown]>): Promise<[string, unknown][]> => {
      const started: [string, unknown][] = [];
      for (const [key, value] of entries) {
        started.push([key, value instanceof Configured ? await this.service(value as ConfiguredService) : value]);
      }
      return started;
    };
    const ready = {
      ...Object.fromEntries(await withServices(Object.entries(values))),
      dynamic: new Map(await withServices(values.dynamic)),
    };
    try {
      // Only a service that is looked up by name can get here with problems.
      if (!definition || !component.isComplete) throw new Error(problems.map(({ message }) => message).join(' '));
      const instance = (await within(timeout, definition.create(ready as never, context as never))) as Closeable;
      this.started.push({ instance, log: context.log });
      return instance as Instance;
    } catch (error) {
      throw new StartError(component.label, error);
    }
  }

  async close(): Promise<void> {
    for (const { instance, log } of this.started.splice(0).reverse()) {
      try {
        await within(CLOSE_TIMEOUT, instance.close?.());
      } catch (error) {
        log.warn(`It did not close cleanly: ${describeError(error)}`);
      }
    }
  }

  private handleFor(service: ConfiguredService): ServiceHandle {
    const { id, name, type } = service.spec;
    return {
      id,
      name,
      type,
      provides: (wanted) => service.definition?.provides.some(({ name }) => name === wanted.name) ?? false,
      get: () => this.service(service),
    };
  }
}
