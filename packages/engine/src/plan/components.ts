import { groupPaths, type Component, type Flow, type Group } from '@headrace/flow';
import {
  describeError,
  didYouMean,
  simpleName,
  type ComponentDefinition,
  type ComponentKind,
  type Problem,
  type ProblemCode,
  type Property,
  type ServiceDefinition,
} from '@headrace/sdk';
import type { PlanOptions } from '../options.ts';
import type { Parameters } from './parameters.ts';
import { scopeOf, type Scope } from './scope.ts';
import { currentSettings, type CurrentSettings } from './settings.ts';
import { problemCodeOf, readValues, type ComponentValues } from './values.ts';

/** A component with its settings read and checked. It can be created if it has a definition and no errors. */
export class Configured<
  Definition extends ComponentDefinition = ComponentDefinition,
  Spec extends Component = Component,
> {
  readonly spec: Spec;
  readonly scope: Scope;
  definition: Definition | undefined;
  settings: CurrentSettings | undefined;
  /** Each service stands here as its own `Configured`, until it is started. */
  values: ComponentValues = { dynamic: new Map() };
  /** Whether `values` has all that the definition promises. */
  isComplete = false;
  readonly uses: ConfiguredService[] = [];
  readonly problems: Problem[] = [];

  constructor(spec: Spec, scope: Scope) {
    this.spec = spec;
    this.scope = scope;
  }

  /** Its name, with its groups below the root. */
  get label(): string {
    return [...this.scope.groups.slice(1), this.spec].map(({ name }) => name).join(' / ');
  }

  report(code: ProblemCode, message: string, severity: Problem['severity'] = 'error'): void {
    this.problems.push({ ...this.spec.place, severity, code, component: this.label, message });
  }
}

export type ConfiguredService = Configured<ServiceDefinition>;

type DefinitionOf<Kind extends ComponentKind> = Extract<ComponentDefinition, { kind: Kind }>;

/** Reads the components of one flow, and resolves their references to its services. */
export class ComponentReader {
  readonly services: ConfiguredService[] = [];
  private readonly flow: Flow;
  private readonly options: PlanOptions;
  private readonly scopes: Map<Group, Scope>;
  private readonly pending: Configured[] = [];
  private readonly loading: Promise<void>[] = [];

  constructor(flow: Flow, parameters: Parameters, options: PlanOptions) {
    this.flow = flow;
    this.options = options;
    this.scopes = new Map(groupPaths(flow.root).map((path) => [path.at(-1)!, scopeOf(path, parameters, options)]));
    for (const group of this.scopes.keys()) for (const spec of group.services) this.addService(spec, group);
    for (const spec of options.services ?? []) this.addService(spec, flow.root);
  }

  /** The result is filled in by `finish`. */
  add<Kind extends ComponentKind, Spec extends Component>(
    kind: Kind,
    spec: Spec,
    group: Group,
  ): Configured<DefinitionOf<Kind>, Spec> {
    const component = new Configured<DefinitionOf<Kind>, Spec>(spec, this.scopes.get(group)!);
    this.pending.push(component);
    this.loading.push(this.load(kind, component));
    return component;
  }

  async finish(): Promise<void> {
    // A migration may add services, which joins the lists while they are being walked.
    for (const loading of this.loading) await loading;
    for (const component of this.pending) await this.read(component);
  }

  private addService(spec: Component, group: Group): void {
    this.services.push(this.add('service', spec, group));
  }

  private async load(kind: ComponentKind, component: Configured): Promise<void> {
    const { spec, scope } = component;
    let added = 0;
    try {
      const definition = await this.options.catalog.load(kind, spec);
      component.settings = currentSettings(spec, definition, this.options.overrides, (type, given) => {
        const id = `${spec.id}/${++added}`;
        const properties = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, value ?? null]));
        const name = `${spec.name} (${simpleName(type)})`;
        this.addService(
          {
            id,
            name,
            type,
            properties,
            get place() {
              return spec.place;
            },
          },
          scope.groups.at(-1)!,
        );
        return id;
      });
      component.definition = definition;
    } catch (error) {
      component.report(problemCodeOf(error, 'invalid-value'), describeError(error));
    }
  }

  private async read(component: Configured): Promise<void> {
    const { spec, definition, settings, scope } = component;
    if (!definition || !settings) return;
    const report = (code: ProblemCode, message: string): void =>
      component.report(code, message, code === 'missing-secret' && this.options.withoutSecrets ? 'warning' : 'error');
    try {
      component.values = readValues({
        component: spec,
        definition,
        properties: settings.properties,
        scope,
        report,
        findService: (reference, property) => this.findService(component, reference, property),
      });
      component.isComplete = component.problems.length === 0;
      if (!component.isComplete) return;
      await definition.validate?.(component.values as never, {
        error: (message, code = 'invalid-value') => report(code, message),
        warn: (message) => component.report('hazard', message, 'warning'),
        compile: (text) => scope.compile(text),
      });
    } catch (error) {
      report(problemCodeOf(error, 'invalid-value'), describeError(error));
    }
  }

  /** The services that a scope sees, nearest first. */
  visibleFrom(scope: Scope): ConfiguredService[] {
    return scope.groups
      .toReversed()
      .flatMap((group) => this.services.filter((service) => service.scope.groups.at(-1) === group));
  }

  private findService(user: Configured, reference: string, property: Property): ConfiguredService | undefined {
    const externalName = this.flow.externalServices?.[reference];
    const visible = this.visibleFrom(user.scope);
    const service =
      [...visible, ...this.services].find(({ spec }) => spec.id === reference) ??
      visible.find(({ spec }) => spec.name === (externalName ?? reference));
    if (!service) {
      const remedy = externalName
        ? ` Supply a service of that name in a second flow file, with --services FILE.`
        : ` Supply one in a second flow file with --services FILE, and name it with --set "${user.spec.name}:${property.name}=NAME".`;
      const hint =
        didYouMean(
          reference,
          visible.map(({ spec }) => spec.name),
        ) || remedy;
      user.report(
        'missing-service',
        `"${property.name}" refers to the service "${externalName ?? reference}", which the flow does not hold.${hint}`,
      );
      return undefined;
    }
    const wanted = property.service!.name;
    if (
      service.definition &&
      wanted !== ANY_SERVICE &&
      !service.definition.provides.some(({ name }) => name === wanted)
    ) {
      user.report(
        'invalid-value',
        `"${property.name}" needs a ${wanted}, but "${service.spec.name}" is a ${simpleName(service.spec.type)}.`,
      );
    }
    user.uses.push(service);
    return service;
  }
}

const ANY_SERVICE = 'ControllerService';
