import { UsageError, type Plan, type ProcessorVertex, type Vertex } from '@headrace/engine';
import { groupPaths, type Connection, type Flow } from '@headrace/flow';
import { withRemotePortsAsProcessors } from '@headrace/flow/remote';
import { didYouMean, simpleName } from '@headrace/sdk';

/** A processor, port or funnel. */
export interface Station {
  readonly id: string;
  /** Its name, after those of its groups below the root. */
  readonly label: string;
  readonly name: string;
  readonly type?: string;
  /** Funnels and most inner ports have none: the engine passes straight through them. */
  readonly vertex?: Vertex;
}

export const arrivalsKey = (id: string): string => `at ${id}`;
export const departuresKey = (id: string, relationship: string): string => `from ${id}\n${relationship}`;
export const connectionKey = ({ id }: Connection): string => `on ${id}`;

/** The places of a flow where data can be put in or looked at, and what users call them. */
export class Places {
  readonly stations = new Map<string, Station>();
  readonly flow: Flow;
  private readonly outgoing = new Map<string, Connection[]>();

  constructor(plan: Plan) {
    this.flow = withRemotePortsAsProcessors(plan.flow);
    for (const path of groupPaths(this.flow.root)) {
      const { processors, inputPorts, outputPorts, funnels, connections } = path.at(-1)!;
      for (const element of [...inputPorts, ...processors, ...funnels, ...outputPorts]) {
        const [id, name] = [element.id, element.name || 'Funnel'];
        const label = [...path.slice(1).map((group) => group.name), name].join(' / ');
        const type = 'type' in element ? simpleName(String(element.type)) : undefined;
        this.stations.set(id, { id, name, label, type, vertex: plan.linksAt(id).find(({ to }) => to.id === id)?.to });
      }
      for (const connection of connections)
        this.outgoing.set(connection.from, [...this.leaving(connection.from), connection]);
    }
  }

  get processors(): ProcessorVertex[] {
    return [...this.stations.values()].flatMap(({ vertex }) => (vertex?.role === 'processor' ? vertex : []));
  }

  /** The shortest text by which `station` finds it. */
  nameOf({ id, label }: Station): string {
    return this.matching(label).length === 1 ? label : id;
  }

  station(name: string): Station {
    const [first, ...others] = this.matching(name);
    const all = [...this.stations.values()];
    if (!first) {
      const labels = all.map(({ label }) => label);
      const hint =
        didYouMean(name, labels) ||
        (all.length > 20 ? '' : ` It has ${labels.map((label) => `"${label}"`).join(', ')}.`);
      throw new UsageError(`The flow has no processor or port "${name}".${hint}`);
    }
    if (others.length === 0) return first;
    const choices = [first, ...others].map((station) => `"${this.nameOf(station)}"`).join(' or ');
    throw new UsageError(`"${name}" names several places. Say ${choices}.`);
  }

  /** A station, and the relationship that follows its name after a colon. */
  outlet(name: string): { station: Station; relationship?: string } {
    const colon = this.matching(name).length > 0 ? -1 : name.lastIndexOf(':');
    if (colon < 0) return { station: this.station(name) };
    const station = this.station(name.slice(0, colon).trim());
    return { station, relationship: relationshipOf(station, name.slice(colon + 1).trim()) };
  }

  /** The keys under which the FlowFiles at a place are recorded. */
  keysOf(name: string): string[] {
    const connections = this.matching(name).length > 0 ? [] : this.connectionsNamed(name);
    if (connections.length > 0) return connections.map(connectionKey);
    const { station, relationship } = this.outlet(name);
    return [relationship === undefined ? arrivalsKey(station.id) : departuresKey(station.id, relationship)];
  }

  /** The connections that a FlowFile travels from here until something next happens to it. */
  travelled(id: string, relationship = '', seen: readonly string[] = []): Connection[] {
    const { vertex } = this.stations.get(id) ?? {};
    const renamed = vertex?.role === 'processor' ? vertex.processor.settings?.renamedRelationships : undefined;
    const carries = ({ relationships }: Connection): boolean =>
      vertex?.role !== 'processor' || relationships.some((name) => (renamed?.get(name) ?? name) === relationship);
    return this.leaving(id)
      .filter(carries)
      .flatMap((connection) => {
        const ends = this.stations.get(connection.to)?.vertex !== undefined || seen.includes(connection.to);
        return [connection, ...(ends ? [] : this.travelled(connection.to, '', [...seen, connection.to]))];
      });
  }

  private leaving(id: string): Connection[] {
    return this.outgoing.get(id) ?? [];
  }

  private matching(text: string): Station[] {
    const found = (['id', 'label', 'name', 'type'] as const).map((key) =>
      [...this.stations.values()].filter((station) => station[key] === text),
    );
    return found.find(({ length }) => length > 0) ?? [];
  }

  private connectionsNamed(name: string): Connection[] {
    const named = [...this.outgoing.values()]
      .flat()
      .filter((connection) => [connection.name, connection.id].includes(name));
    const [from = '', to] = name.split(/\s+(?:->|→)\s+/);
    if (named.length > 0 || to === undefined) return named;
    const [start, end] = [this.station(from), this.station(to)];
    const between = this.leaving(start.id).filter((connection) => connection.to === end.id);
    if (between.length === 0) throw new UsageError(`No connection leads from "${from}" to "${to}".`);
    return between;
  }
}

/** Today's name for a relationship. It throws if the station has no such one. */
export function relationshipOf({ vertex, label }: Pick<Station, 'vertex' | 'label'>, given: string): string {
  const names = [...(vertex?.outputs.keys() ?? [])].filter(Boolean);
  const name = (vertex?.role === 'processor' && vertex.processor.settings?.renamedRelationships.get(given)) || given;
  if (names.includes(name)) return name;
  throw new UsageError(`"${label}" has no relationship "${given}". It has ${names.join(', ') || 'none'}.`);
}
