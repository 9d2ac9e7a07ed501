import { faultAt } from '@headrace/config/yaml';
import type { Connection } from '@headrace/flow';
import { didYouMean } from '@headrace/sdk';
import type { ComponentLookup, Relationships } from './compilation.ts';
import type { Station, Target } from './station.ts';

/** Targets that need no step. A step of the same name wins. */
export const WORDS = ['next', 'drop', 'fail'];

const RESULT = /^(success|response|splits?|segments|merged|matched|valid|found|message|output stream|non-duplicate)$/i;
const FAILURE = /fail|retry|error|invalid|timeout|denied|nonzero/i;
const COPY = /^original$/i;

const UNKNOWN: Relationships = { names: ['success'], optional: new Set(), renamed: new Map() };

export interface Surroundings {
  readonly lookup: ComponentLookup;
  readonly stations: ReadonlyMap<string, Station>;
  /** The identifier of the group's failure port, or of a processor that drops all. It is added on first use. */
  endFor(word: 'fail' | 'drop'): string;
}

/** Turns the routes of one group's stations into connections. */
export class Wiring {
  readonly connections: (Connection & { relationships: string[] })[] = [];
  private readonly around: Surroundings;
  private readonly byEnds = new Map<string, Wiring['connections']>();

  constructor(around: Surroundings) {
    this.around = around;
  }

  async wire(station: Station): Promise<void> {
    if (station.position || station.to) await this.addUsualRoutes(station);
    for (const [relationship, targets] of station.routes) {
      for (const target of targets) this.connect(station, relationship, target);
    }
  }

  private async addUsualRoutes(station: Station): Promise<void> {
    const { node, routes, processor, exits, next, position } = station;
    const { names, optional, renamed } = processor
      ? ((await this.around.lookup.relationships(processor)) ?? UNKNOWN)
      : { ...UNKNOWN, names: [...exits!.keys()] };
    const routed = [...routes.keys()].map((name) => renamed.get(name) ?? name);
    const stray = routed.find((name) => !names.includes(name));
    if (stray !== undefined && names !== UNKNOWN.names) {
      throw faultAt(node, `has no relationship "${stray}".${choices(stray, names)}`, 'invalid-connection');
    }
    let open = names.filter((name) => !routed.includes(name));
    const isFollowed = [...routes.values()].flat().some(({ to }) => to === 'next');
    const onward = station.to ?? (next && !isFollowed ? [{ to: next, node }] : undefined);
    if (onward) {
      const candidates = open.filter((name) => !FAILURE.test(name) && !COPY.test(name));
      const result = candidates.length === 1 ? candidates[0] : candidates.find((name) => RESULT.test(name));
      if (result === undefined) {
        const remedy = candidates[0] ? `Add one as "routes: { ${candidates[0]}: next }".` : 'It can only come last.';
        throw faultAt(node, `has no one relationship that leads on. ${remedy}`, 'invalid-connection');
      }
      routes.set(result, onward);
      open = open.filter((name) => name !== result);
    }
    for (const name of position ? open : []) {
      const isDelivered = position === 'sink' && RESULT.test(name);
      if (FAILURE.test(name)) routes.set(name, [station.onError ?? { to: 'fail', node }]);
      else if (COPY.test(name) || isDelivered) routes.set(name, [{ to: 'drop', node }]);
      else if (name !== '' && !optional.has(name)) {
        const message = `does not say where "${name}" goes. Give it a step, or add "routes: { ${name}: drop }".`;
        throw faultAt(node, message, 'invalid-connection');
      }
    }
  }

  private connect(station: Station, relationship: string, target: Target): void {
    const { processor, exits } = station;
    const from = processor?.id ?? exits!.get(relationship);
    if (from === undefined) {
      const message = `comes from "${relationship}", which is not an output port of the step.`;
      throw faultAt(target.node, message + choices(relationship, [...exits!.keys()]), 'invalid-connection');
    }
    if (processor && target.to === 'drop' && !this.around.stations.has('drop')) {
      return void processor.autoTerminated.push(relationship);
    }
    const { name, expiration, node } = target;
    const to = this.entryOf(target, station);
    const relationships = processor && relationship !== '' ? [relationship] : [];
    const ends = JSON.stringify([from, to]);
    const parallel = this.byEnds.get(ends) ?? [];
    const shared = parallel.find(
      (other) =>
        other.name === name &&
        other.expiration === expiration &&
        other.relationships.length > 0 &&
        !other.relationships.includes(relationship),
    );
    if (shared && relationships.length > 0) return void shared.relationships.push(relationship);
    const id = `${from} -> ${to} (${parallel.length + 1})`;
    const connection = { id, name, from, to, relationships, expiration, place: node.place };
    this.connections.push(connection);
    this.byEnds.set(ends, [...parallel, connection]);
  }

  private entryOf({ to, port, node }: Target, from: Station): string {
    const { stations } = this.around;
    const station = typeof to === 'string' ? (stations.get(to) ?? (to === 'next' ? from.next : undefined)) : to;
    if (!station) {
      if (to === 'fail' || to === 'drop') return this.around.endFor(to);
      if (to === 'next') throw faultAt(node, 'leads to the next step, but there is none.', 'invalid-connection');
      const hint = choices(to as string, [...stations.keys(), ...WORDS]);
      throw faultAt(node, `leads to "${to as string}", which is not a step of this group.${hint}`, 'unknown-name');
    }
    const ports = [...station.entries.keys()];
    const id = station.entries.get(port ?? (ports.length === 1 ? ports[0]! : ''));
    if (id !== undefined) return id;
    const fault =
      port === undefined
        ? 'must name an input port, as in "{ to: STEP, port: PORT }".'
        : `has no input port "${port}".`;
    throw faultAt(
      node,
      ports.length > 0 ? fault + choices(port ?? '', ports) : 'leads to a step that takes no input.',
      'invalid-connection',
    );
  }
}

function choices(wanted: string, names: readonly string[]): string {
  const shown = names.filter(Boolean).map((name) => `"${name}"`);
  return didYouMean(wanted, names) || (shown.length > 0 && shown.length < 12 ? ` Use ${shown.join(', ')}.` : '');
}
