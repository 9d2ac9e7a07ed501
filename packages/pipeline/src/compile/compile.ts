import { faultAt, findNode, mergeNodes, type ConfigNode, type Configuration } from '@headrace/config/yaml';
import type { Flow, ParameterContext, ReportingTaskSpec } from '@headrace/flow';
import { ConfigurationError, simpleName, type LogLevel } from '@headrace/sdk';
import { definition, groupBody, taskSettings } from '../definition/shape.ts';
import { readTypedItem } from '../definition/typed-item.ts';
import { attempt, type Compilation, type ComponentLookup } from './compilation.ts';
import { writtenComponent } from './components.ts';
import { SECTIONS } from './configured.ts';
import { GroupCompiler } from './group.ts';
import { readParameters } from './parameters.ts';

export interface CompiledPipeline {
  readonly flow: Flow;
  readonly log: { readonly level?: LogLevel | 'off'; readonly levels?: Record<string, LogLevel | 'off'> };
}

/** A flow names its functions only by reference, and its configuration keeps them from being collected. */
const keptAlive = new WeakMap<object, unknown>();

/** Throws a `ConfigurationError` with every problem of the definition's form. The engine checks the components. */
export async function compilePipeline(
  root: ConfigNode,
  configuration: Configuration,
  lookup: ComponentLookup,
): Promise<CompiledPipeline> {
  await configuration.prefetch(root, ...SECTIONS.map((section) => configuration.find(section)));
  const written = definition.read(root, configuration);
  const { name, comments, source, processors, sink, steps, logging } = written;
  if (!steps && !source) throw faultAt(root, 'has no "source". Add one, or list "steps".', 'missing-property');
  if (!steps && !sink && !hasRoutes(processors?.at(-1) ?? source!))
    throw faultAt(root, 'has no "sink". Add one.', 'missing-property');
  if (written.parameters && written.parameterContext !== undefined) {
    throw faultAt(root, 'has both "parameters" and a "parameterContext". Move the parameters into that context.');
  }

  const compilation: Compilation = { configuration, lookup, nifiVersion: written.nifi, problems: [] };
  const contexts = new Map(written.parameterContexts);
  if (written.parameters) contexts.set(name, { parameters: written.parameters, inherits: [] });
  const parameterContexts = [...contexts].map(([contextName, { parameters, inherits = [] }]): ParameterContext => ({
    name: contextName,
    inherits,
    parameters: readParameters(parameters, configuration),
  }));
  const reportingTasks: ReportingTaskSpec[] = [];
  for (const node of written.reportingTasks ?? []) {
    await attempt(compilation, async () =>
      reportingTasks.push(await readTask(node, reportingTasks.length, compilation)),
    );
  }
  const group = await new GroupCompiler('', compilation).compile(
    { id: `\\flow/${name}`, name, comments, place: root.place },
    {
      ...written,
      parameterContext: written.parameters ? name : written.parameterContext,
      resources: withConfiguredResources(written.resources ?? [], configuration),
    },
  );
  if (compilation.problems.length > 0) throw new ConfigurationError(compilation.problems);

  keptAlive.set(group, configuration);
  const externalServices = written.externalServices && Object.fromEntries(written.externalServices);
  return {
    flow: {
      name,
      origin: root.place?.file,
      parameterContexts,
      externalServices,
      reportingTasks,
      root: written.parameters ? inContext(group, name) : group,
    },
    log: { level: logging?.globalLevel, levels: logging?.loggers && Object.fromEntries(logging.loggers) },
  };
}

const hasRoutes = (step: ConfigNode): boolean => step.kind === 'map' && step.members.has('routes');

/** In NiFi a group does not inherit its context, but a pipeline's own `parameters` are for all of it. */
function inContext(group: Flow['root'], context: string): Flow['root'] {
  const groups = group.groups.map((inner) => inContext(inner, context));
  return Object.assign(group, { groups, parameterContext: group.parameterContext ?? context });
}

async function readTask(node: ConfigNode, index: number, compilation: Compilation): Promise<ReportingTaskSpec> {
  const item = readTypedItem(node, taskSettings, compilation.configuration);
  const {
    name = simpleName(item.type),
    id = `\\tasks/${index}`,
    comments,
    disabled,
    schedule = '5 mins',
  } = item.settings;
  const component = await writtenComponent(
    'reporting-task',
    item,
    { id, name, comments, place: node.place },
    compilation,
  );
  return { ...component, disabled, frequency: schedule };
}

/** The configuration adds resources, and fills in those of the same name. */
function withConfiguredResources(own: readonly ConfigNode[], configuration: Configuration): ConfigNode[] {
  const section = configuration.find('resources');
  const configured = section ? groupBody.fields.resources.read(section, configuration) : [];
  const nameOf = (node: ConfigNode): unknown => {
    const name = findNode(node, 'name');
    return name?.kind === 'written' ? name.text : name?.kind === 'given' ? name.value : node;
  };
  const byName = new Map(configured.map((node) => [nameOf(node), node]));
  const merged = own.map((node) => mergeNodes(node, byName.get(nameOf(node))));
  return [...merged, ...configured.filter((node) => !own.map(nameOf).includes(nameOf(node)))];
}
