import { faultAt, type ConfigNode } from '@headrace/config/yaml';
import type { Component, Element, Group, Processor } from '@headrace/flow';
import { ConfigurationError, describeError, didYouMean, simpleName } from '@headrace/sdk';
import {
  branch,
  handler,
  link,
  serviceSettings,
  stepSettings,
  structures,
  type GroupBody,
  type Step,
} from '../definition/shape.ts';
import { readTypedItem } from '../definition/typed-item.ts';
import { nifiText } from '../fields/index.ts';
import { ownPart, type Part, type Role } from '../operator.ts';
import { operators } from '../operators/index.ts';
import { attempt, type Compilation } from './compilation.ts';
import { partComponent, writtenComponent } from './components.ts';
import { withConfigured } from './configured.ts';
import { GroupDraft } from './group-draft.ts';
import type { Station, Target } from './station.ts';
import { addStructure } from './structures.ts';
import { Wiring } from './wiring.ts';

type Chain = Partial<Pick<GroupBody, 'source' | 'processors' | 'sink'>>;

/** Compiles the steps of one group. Problems go to the compilation. */
export class GroupCompiler {
  private readonly draft: GroupDraft;
  private readonly compilation: Compilation;
  private readonly all: Station[] = [];
  private readonly namedSinks = new Map<string, Station>();
  private onError: Target | undefined;

  constructor(prefix: string, compilation: Compilation) {
    this.draft = new GroupDraft(prefix);
    this.compilation = compilation;
  }

  async compile(element: Element, body: GroupBody): Promise<Group> {
    const { compilation, draft } = this;
    const problemsBefore = compilation.problems.length;
    for (const node of body.resources ?? []) await attempt(compilation, () => this.addService(node));
    // These come before `onError` is known, as their own failures have nowhere else to go.
    for (const node of body.sinks ?? []) await attempt(compilation, () => this.addNamedSink(node));
    this.onError = await attempt(compilation, () => this.errorTarget(body.onError));
    await this.addChain(body);
    for (const node of body.steps ?? []) await attempt(compilation, () => this.addStep(node, 'processor'));

    const wiring = new Wiring({
      lookup: compilation.lookup,
      stations: draft.stations,
      endFor: (word) => draft.endFor(word),
    });
    // Routes to a step that is missing for its own fault would only add noise.
    const stations = compilation.problems.length === problemsBefore ? this.all : [];
    for (const station of stations) await attempt(compilation, () => wiring.wire(station));
    const { parameterContext, variables, concurrency, batchOutput, versioned } = body;
    return {
      ...element,
      ...draft.parts,
      parameterContext,
      concurrency,
      batchOutput,
      versioned,
      connections: wiring.connections,
      variables: variables && Object.fromEntries(variables),
    };
  }

  private async addService(node: ConfigNode): Promise<void> {
    const item = readTypedItem(node, serviceSettings, this.compilation.configuration);
    const { name = simpleName(item.type), id = `${this.draft.prefix}\\resources/${name}`, comments } = item.settings;
    const { services } = this.draft.parts;
    if (services.some((other) => other.id === id))
      throw faultAt(node, `is called "${name}", like an earlier resource.`);
    services.push(await writtenComponent('service', item, { id, name, comments, place: node.place }, this.compilation));
  }

  private async addNamedSink(node: ConfigNode): Promise<void> {
    const { name } = readTypedItem(node, stepSettings, this.compilation.configuration).settings;
    if (name === undefined || /^(success|failure|)$|,|^\s|\s$/.test(name)) {
      throw faultAt(node, 'needs a name other than "success" and "failure", with no comma in it.');
    }
    this.namedSinks.set(name, (await this.addChain({ sink: node }))!);
  }

  /** Returns the first station. */
  private async addChain({ source, processors = [], sink }: Chain): Promise<Station | undefined> {
    const roles = [[source, 'source'], ...processors.map((node) => [node, 'processor']), [sink, 'sink']];
    const row: Station[] = [];
    for (const [node, role] of roles as [ConfigNode | undefined, Role][]) {
      if (node) row.push(...((await attempt(this.compilation, () => this.addStep(node, role))) ?? []));
    }
    row.forEach((station, index) => {
      station.next = row[index + 1];
      station.position = sink && !station.next ? 'sink' : 'chain';
    });
    return row[0];
  }

  private async addStep(node: ConfigNode, role: Role): Promise<Station[]> {
    const { configuration } = this.compilation;
    const item = readTypedItem(node, stepSettings, configuration);
    const isStructure = Object.hasOwn(structures, item.type);
    const step = isStructure ? item : { ...item, body: withConfigured(item.body, role, item.type, configuration) };
    const { key, ...element } = this.draft.claim(step.settings, simpleName(step.type), node);
    const row = isStructure
      ? [await this.addStructure(step, element, key)]
      : await this.addProcessors(step, element, role);
    this.draft.stations.set(key, row[0]!);

    const { to, routes = [], onError } = step.settings;
    const errorTarget = (await this.errorTarget(onError)) ?? this.onError;
    row.forEach((station, index) => {
      station.onError = errorTarget;
      if (row[index + 1]) Object.assign(station, { next: row[index + 1], position: 'chain' });
      else if (onError) station.position = 'chain';
    });
    const last = row.at(-1)!;
    last.to = to && (await this.targets(to));
    for (const [relationship, nodes] of routes) last.routes.set(relationship, await this.targets(nodes));
    return row;
  }

  private async addProcessors(step: Step, element: Element, role: Role): Promise<Station[]> {
    const { type, body, node, settings } = step;
    const timing = timingOf(step);
    if (/[A-Z.]/.test(type)) {
      return [
        this.addProcessor(
          { ...(await writtenComponent('processor', step, element, this.compilation)), ...timing },
          node,
        ),
      ];
    }
    const candidates = operators.filter((operator) => operator.role === role);
    const operator = candidates.find(({ name }) => name === type);
    if (!operator) {
      const names = candidates.map(({ name }) => name);
      const hint = didYouMean(type, names) || ` Use ${names.join(', ')}, or a NiFi processor.`;
      throw faultAt({ ...node, place: body.keyPlace ?? node.place }, `cannot be "${type}".${hint}`, 'unknown-type');
    }
    let parts: Part[];
    try {
      parts = operator.expand(body, this.compilation.configuration);
    } catch (error) {
      if (error instanceof ConfigurationError) throw error;
      throw faultAt(body, `is not valid: ${describeError(error)}.`);
    }
    const row: Station[] = [];
    const ownOutputs = [...(settings.routes?.keys() ?? [])].filter((name) => name !== 'success' && name !== 'failure');
    for (const [index, part] of parts.entries()) {
      const own = index === 0 ? element : within(element, simpleName(part.type));
      row.push(await this.addPart(part, own, node, index === 0 ? timing : {}, ownOutputs));
    }
    return row;
  }

  private async addPart(
    part: Part,
    element: Element,
    node: ConfigNode,
    timing: Partial<Processor> = {},
    ownOutputs: readonly string[] = [],
  ): Promise<Station> {
    const outputs = part.emits ? [...new Set([...this.namedSinks.keys(), ...ownOutputs])] : [];
    const whole = { ...part, properties: { ...part.properties, 'Side Outputs': outputs.join(',') || undefined } };
    const component = await partComponent('processor', whole, element, this.compilation, this.draft.parts.services);
    const station = this.addProcessor({ ...component, ...timing }, node);
    for (const [name, sink] of part.emits ? this.namedSinks : []) station.routes.set(name, [{ to: sink, node }]);
    return station;
  }

  private addProcessor(component: Component, node: ConfigNode): Station {
    const processor = { ...component, autoTerminated: [] };
    this.draft.parts.processors.push(processor);
    return this.addStation({ node, processor, entries: new Map([['', processor.id]]) });
  }

  private addStation(station: Omit<Station, 'routes'>): Station {
    this.all.push({ ...station, routes: new Map() });
    return this.all.at(-1)!;
  }

  private async addStructure(step: Step, element: Element, key: string): Promise<Station> {
    const ends = await addStructure(step, { ...element, key }, this.draft, {
      configuration: this.compilation.configuration,
      compileGroup: async (group, body) => {
        const inner = new GroupCompiler(`${group.id}/`, this.compilation);
        return [await inner.compile(group, body), inner.draft];
      },
    });
    return this.addStation({ node: step.node, ...ends });
  }

  private async targets(nodes: readonly ConfigNode[]): Promise<Target[]> {
    const { configuration } = this.compilation;
    const targets: Target[] = [];
    for (const node of nodes) {
      if (node.kind !== 'map') targets.push({ node, to: nifiText.read(node, configuration) });
      else if (node.members.has('to')) targets.push({ node, ...link.read(node, configuration) });
      else if (node.members.size === 0) throw faultAt(node, 'leads nowhere. Name a step, or write "drop".');
      else targets.push({ node, to: (await this.addChain(branch.read(node, configuration))) ?? 'fail' });
    }
    return targets;
  }

  private async errorTarget(node: ConfigNode | undefined): Promise<Target | undefined> {
    if (!node) return undefined;
    if (node.kind !== 'map' || !node.members.has('handler')) return (await this.targets([node]))[0];
    const Handler = handler.read(node, this.compilation.configuration).handler;
    const { id, name, place } = this.draft.claim({}, 'exception handler', node);
    const station = await this.addPart(
      { ...ownPart('HandleFailure', { Handler }), emits: true },
      { id, name, place },
      node,
    );
    station.position = 'sink';
    return { to: station, node };
  }
}

const within = ({ id, name, place }: Element, part: string): Element => ({
  id: `${id}/${part}`,
  name: `${name} (${part})`,
  place,
});

function timingOf({ settings, node }: Step): Partial<Processor> {
  const { schedule: period, cron, disabled, retry } = settings;
  if (period !== undefined && cron !== undefined) throw faultAt(node, 'has both "schedule" and "cron". Keep one.');
  const schedule = cron === undefined ? (period === undefined ? undefined : { period }) : { cron };
  return { schedule, disabled, retry, penaltyDuration: settings.penalty, yieldDuration: settings.yield };
}
