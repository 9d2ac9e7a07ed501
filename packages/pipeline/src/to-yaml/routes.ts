import type { Connection, Element, Group } from '@headrace/flow';
import { ConfigurationError } from '@headrace/sdk';
import { WORDS } from '../compile/wiring.ts';
import { inFlowOrder, keysFor, byName } from './order.ts';
import { brief, scalar, type Written } from './values.ts';

interface End {
  readonly step: Element;
  /** The key of the port, where the step is a group. */
  readonly port?: string;
  readonly isOnlyPort?: boolean;
}

/** The order of a group's steps, their keys, and where each one leads. */
export class Layout {
  readonly steps: readonly Element[];
  readonly keys: ReadonlyMap<string, string>;
  readonly inner = new Map<Element, Layout>();
  /** The keys of the remote groups' ports. */
  readonly remoteKeys = new Map<string, string>();
  private readonly group: Group;
  private readonly ends = new Map<string, End>();

  constructor(group: Group) {
    this.group = group;
    const { inputPorts, processors, funnels, groups, remoteGroups, outputPorts } = group;
    const steps = [inputPorts, processors, funnels, groups, remoteGroups, outputPorts].flat();
    for (const step of steps) this.ends.set(step.id, { step });
    for (const step of groups) this.inner.set(step, new Layout(step));
    for (const step of [...groups, ...remoteGroups]) {
      const keys = this.inner.get(step)?.keys ?? keysFor(byName([...step.inputPorts, ...step.outputPorts]));
      for (const ports of [step.inputPorts, step.outputPorts]) {
        for (const { id } of ports) {
          this.ends.set(id, { step, port: keys.get(id), isOnlyPort: ports.length === 1 });
          if (!this.inner.has(step)) this.remoteKeys.set(id, keys.get(id)!);
        }
      }
    }
    const links = group.connections.map(
      (each) => [this.endOf(each, 'from').step, this.endOf(each, 'to').step] as const,
    );
    this.steps = inFlowOrder(steps, links);
    this.keys = keysFor(this.steps, WORDS);
  }

  routesFrom(step: Element & { autoTerminated?: readonly string[] }): Written {
    const routes = new Map<string, unknown[]>();
    const add = (relationship: string, target: unknown): unknown =>
      routes.set(relationship, [...(routes.get(relationship) ?? []), target]);
    const position = (connection: Connection): number => this.steps.indexOf(this.endOf(connection, 'to').step);
    const outgoing = this.group.connections.filter((each) => this.endOf(each, 'from').step === step);
    const spelled = outgoing.map((connection) => ({ connection, name: JSON.stringify(this.targetOf(connection)) }));
    for (const { connection } of byName(spelled).sort((a, b) => position(a.connection) - position(b.connection))) {
      const { port = '' } = this.endOf(connection, 'from');
      const names = step.autoTerminated && connection.relationships.length > 0 ? connection.relationships : [port];
      for (const name of names) add(name, this.targetOf(connection));
    }
    for (const name of step.autoTerminated ?? []) add(name, 'drop');
    const targetsOf = (name: string): unknown =>
      routes.get(name)!.length === 1 ? routes.get(name)![0] : routes.get(name);
    if (!step.autoTerminated && routes.size === 1 && routes.has('')) return { to: targetsOf('') };
    return { routes: new Map([...routes.keys()].sort().map((name) => [name, targetsOf(name)])) };
  }

  private targetOf(connection: Connection): unknown {
    const { step, port, isOnlyPort } = this.endOf(connection, 'to');
    const to = scalar(this.keys.get(step.id));
    const more = brief({
      port: isOnlyPort ? undefined : scalar(port),
      name: scalar(connection.name),
      expiration: scalar(connection.expiration),
    });
    return Object.keys(more).length > 0 ? { to, ...more } : to;
  }

  private endOf(connection: Connection, side: 'from' | 'to'): End {
    const end = this.ends.get(connection[side]);
    if (end) return end;
    const message = `A connection in "${this.group.name}" joins "${connection[side]}", which is not in that group. Remove the connection.`;
    throw ConfigurationError.of('invalid-connection', message, connection.place);
  }
}
