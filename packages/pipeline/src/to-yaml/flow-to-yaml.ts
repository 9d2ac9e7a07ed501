import {
  allGroups,
  DEFAULTS,
  type Component,
  type Element,
  type Flow,
  type Group,
  type ParameterContext,
  type Port,
  type Processor,
  type RemoteGroup,
  type RemotePort,
} from '@headrace/flow';
import { simpleName, type ComponentDefinition } from '@headrace/sdk';
import { Document, visit } from 'yaml';
import { propertyNamed, STOCK_GROUP } from '../compile/components.ts';
import { byName } from './order.ts';
import { Layout } from './routes.ts';
import { namesForIdentifiers } from './services.ts';
import { brief, scalar, SecretVariables, unlessDefault, type Written } from './values.ts';

export interface YamlOptions {
  /** Undefined for a type that the caller does not know. */
  definitionOf(component: Component): ComponentDefinition | undefined;
  /** The component without its defaults, and with the shortest name that means its type. */
  shorten(component: Component): Component;
  /** Writes sensitive values as they are. */
  readonly withSecrets?: boolean;
}

export interface YamlDefinition {
  readonly text: string;
  /** The environment variables that it reads in place of sensitive values, each with what it stands for. */
  readonly variables: ReadonlyMap<string, string>;
}

/** The same flow gives the same text, whatever its order and layout. */
export function flowToYaml(flow: Flow, options: YamlOptions): YamlDefinition {
  const writer = new FlowWriter(flow, options);
  const document = new Document(writer.definition(), { aliasDuplicateObjects: false });
  visit(document, {
    // A block that starts with a line of blanks would lose them.
    Scalar(key, node) {
      if (/^\n*[ \t]+(\n|$)/.test(String(node.value))) node.type = 'QUOTE_DOUBLE';
    },
    // Routes read best on one line each.
    Pair(key, { key: name, value }, path) {
      const isRoutes = (node: unknown): boolean => String((node as { key?: unknown } | undefined)?.key) === 'routes';
      const isShort = isRoutes(path.at(-2)) || ['to', 'sensitive', 'relationships', 'inherits'].includes(String(name));
      if (isShort && 'items' in Object(value)) Object.assign(value as object, { flow: true });
    },
  });
  return {
    text: document.toString({ lineWidth: 0, singleQuote: true, doubleQuotedAsJSON: true }),
    variables: writer.secrets.meanings,
  };
}

class FlowWriter {
  readonly secrets: SecretVariables;
  private readonly flow: Flow;
  private readonly options: YamlOptions;
  private readonly serviceNames: ReadonlyMap<string, string>;
  private readonly nifiVersion: string | undefined;

  constructor(flow: Flow, options: YamlOptions) {
    this.flow = flow;
    this.options = options;
    this.secrets = new SecretVariables(options.withSecrets ?? false);
    this.serviceNames = namesForIdentifiers(
      flow,
      (component, name) => !!propertyNamed(options.definitionOf(component), name)?.service,
    );
    const components = allGroups(flow.root).flatMap((group) => [...group.processors, ...group.services]);
    const versions = components.flatMap(({ bundle }) => (bundle?.group === STOCK_GROUP ? bundle.version : [])).sort();
    const count = (version: string): number => versions.lastIndexOf(version) - versions.indexOf(version);
    this.nifiVersion = [...new Set(versions)].sort((a, b) => count(b) - count(a))[0];
  }

  definition(): Written {
    const { name, root, parameterContexts, externalServices = {}, reportingTasks = [] } = this.flow;
    return {
      ...brief({
        version: 1,
        name: name.replaceAll('${', () => '${{ $ }}{'),
        comments: scalar(root.comments),
        nifi: this.nifiVersion,
        parameterContexts: new Map(byName(parameterContexts).map((context) => [context.name, this.context(context)])),
        externalServices: new Map(
          Object.keys(externalServices)
            .sort()
            .map((id) => [id, scalar(externalServices[id])]),
        ),
        reportingTasks: byName(reportingTasks).map((task) =>
          brief({ ...this.component(task), schedule: scalar(task.frequency) }),
        ),
      }),
      ...this.group(root, new Layout(root)),
    };
  }

  private context({ name: owner, inherits, parameters }: ParameterContext): Written {
    const entries = byName(parameters).map(({ name, value, sensitive = false, description }) => {
      const written = value === null ? null : this.secrets.write(value, sensitive, owner, name);
      if (!sensitive && !description) return [name, written] as const;
      return [
        name,
        { ...(written !== null && { value: written }), ...brief({ sensitive, description: scalar(description) }) },
      ] as const;
    });
    return brief({ inherits: inherits.map(scalar), parameters: new Map<string, unknown>(entries) });
  }

  private group(group: Group, layout: Layout): Written {
    const { variables = {}, versioned } = group;
    const settings = brief({
      parameterContext: scalar(group.parameterContext),
      variables: new Map(
        Object.keys(variables)
          .sort()
          .map((name) => [name, scalar(variables[name])]),
      ),
      concurrency: group.concurrency,
      batchOutput: group.batchOutput,
      versioned: versioned && brief({ ...versioned }),
      resources: byName(group.services).map((service) =>
        this.component(service, this.serviceNames.has(service.id) ? undefined : service.id),
      ),
    });
    const steps = layout.steps.map((step) => {
      const key = layout.keys.get(step.id)!;
      return {
        ...this.step(step, group, layout, key === step.name ? undefined : key),
        ...brief(layout.routesFrom(step)),
      };
    });
    return { ...settings, steps };
  }

  private step(step: Element, group: Group, layout: Layout, id: string | undefined): Written {
    const isIn = (elements: readonly Element[]): boolean => elements.includes(step);
    if (isIn(group.processors)) return { ...this.component(step as Processor, id), ...timing(step as Processor) };
    const head = heading(step, id);
    if (isIn(group.funnels)) return { ...head, funnel: {} };
    if (isIn(group.groups)) return { ...head, group: this.group(step as Group, layout.inner.get(step)!) };
    if (isIn(group.remoteGroups)) return { ...head, 'remote-group': remoteGroup(step as RemoteGroup, layout) };
    const { failure, remoteAccess } = step as Port;
    return {
      ...head,
      ...(isIn(group.inputPorts) ? { input: brief({ remoteAccess }) } : { output: brief({ failure, remoteAccess }) }),
    };
  }

  private component(whole: Component, id?: string): Written {
    const definition = this.options.definitionOf(whole);
    const { name, type, properties, sensitive = [], disabled } = this.options.shorten(whole);
    const isDeclaredSensitive = (property: string): boolean => propertyNamed(definition, property)?.sensitive === true;
    const entries = Object.entries(properties).flatMap(([property, value]) => {
      if (value === null) return [];
      const isSensitive = sensitive.includes(property) || isDeclaredSensitive(property);
      const service = typeof value === 'string' ? this.serviceNames.get(value) : undefined;
      return [[property, this.secrets.write(service ?? value, isSensitive, name, property)] as const];
    });
    // NiFi's way of naming no bundle.
    const bundle =
      whole.bundle?.version === 'unversioned' && whole.bundle.group === 'default' ? undefined : whole.bundle;
    const isUsual = bundle ? bundle.group === STOCK_GROUP && bundle.version === this.nifiVersion : !this.nifiVersion;
    return {
      ...heading(whole, id, simpleName(type)),
      [type]: new Map(entries),
      ...brief({
        bundle: isUsual ? undefined : bundle ? `${bundle.group}:${bundle.artifact}:${bundle.version}` : 'none',
        sensitive: sensitive.filter((property) => properties[property] != null && !isDeclaredSensitive(property)),
        disabled,
      }),
    };
  }
}

const heading = ({ name, comments }: Element, id: string | undefined, defaultName?: string): Written => ({
  ...(name !== defaultName && { name: scalar(name) }),
  ...brief({ id: scalar(id), comments: scalar(comments) }),
});

function timing({ schedule, penaltyDuration, yieldDuration, retry }: Processor): Written {
  return brief({
    ...(schedule && 'cron' in schedule
      ? { cron: scalar(schedule.cron) }
      : { schedule: unlessDefault(schedule?.period, DEFAULTS.period) }),
    penalty: unlessDefault(penaltyDuration, DEFAULTS.penaltyDuration),
    yield: unlessDefault(yieldDuration, DEFAULTS.yieldDuration),
    retry:
      retry &&
      brief({
        relationships: retry.relationships.toSorted().map(scalar),
        count: retry.count === DEFAULTS.retryCount ? undefined : retry.count,
        backoff: retry.backoff === 'yield' && retry.backoff,
        maxBackoff: unlessDefault(retry.maxBackoff, DEFAULTS.maxBackoff),
      }),
  });
}

function remoteGroup(remote: RemoteGroup, { remoteKeys }: Layout): Written {
  const ports = (all: readonly RemotePort[]): Written[] =>
    byName(all).map((port) => {
      const [key, { targetId, compressed, batch }] = [remoteKeys.get(port.id), port];
      return { ...heading(port, key === port.name ? undefined : key), ...brief({ targetId, compressed, batch }) };
    });
  return brief({
    urls: remote.urls.map(scalar),
    transport: remote.transport !== DEFAULTS.transport && remote.transport,
    timeout: unlessDefault(remote.timeout, DEFAULTS.remoteTimeout),
    proxy: remote.proxy,
    inputs: ports(remote.inputPorts),
    outputs: ports(remote.outputPorts),
  });
}
