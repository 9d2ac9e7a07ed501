import { groupPaths, type Connection, type Element, type Flow, type Group, type Port } from '@headrace/flow';
import { describeError, didYouMean, parseDuration, type Problem, type ProblemCode } from '@headrace/sdk';
import { readTiming } from './timing.ts';
import type { ConfiguredProcessor, Link, OtherVertex, ProcessorVertex, Vertex } from './vertex.ts';

/** Turns a flow's groups, ports, funnels and connections into a flat graph. */
export class Wiring {
  readonly vertices = new Map<string, Vertex>();
  private readonly flow: Flow;
  private readonly problems: Problem[];
  private readonly outgoing = new Map<string, Connection[]>();
  private readonly fed = new Set<string>();
  /** Funnels and ports that only pass data on. */
  private readonly passages = new Set<string>();

  constructor(flow: Flow, problems: Problem[]) {
    this.flow = flow;
    this.problems = problems;
  }

  async build(processors: ReadonlyMap<string, ConfiguredProcessor>, failurePorts: readonly string[]): Promise<void> {
    const paths = groupPaths(this.flow.root);
    for (const connection of paths.flatMap((path) => path.at(-1)!.connections)) {
      const siblings = this.outgoing.get(connection.from) ?? [];
      this.outgoing.set(connection.from, siblings);
      siblings.push(connection);
      if (connection.from !== connection.to) this.fed.add(connection.to);
    }
    for (const groups of paths) await this.addGroup(groups, processors, failurePorts);
    for (const vertex of this.vertices.values()) {
      if (vertex.role === 'processor') this.connectProcessor(vertex);
      else if (['input', 'entry', 'exit'].includes(vertex.role)) vertex.outputs.set('', this.linksFrom(vertex.id));
    }
    const portNames = paths.flatMap((path) => path.at(-1)!.outputPorts.map(({ name }) => name));
    for (const name of failurePorts.filter((name) => !portNames.includes(name))) {
      const hint = didYouMean(name, portNames) || ' Remove it from the failure ports.';
      this.report('unknown-name', `The failure port "${name}" is not an output port of the flow.${hint}`);
    }
  }

  /** Where a FlowFile goes that arrives at an element of the flow. */
  linksAt(id: string, expiration?: number, via: readonly string[] = []): Link[] {
    const to = this.vertices.get(id);
    if (to) return [{ to, expiration }];
    if (via.includes(id))
      this.report('invalid-connection', `Funnels and ports form a loop with no processor in it, at ${id}.`);
    else if (this.passages.has(id)) return this.linksFrom(id, expiration, [...via, id]);
    return [];
  }

  private linksFrom(id: string, expiration?: number, via?: readonly string[]): Link[] {
    return (this.outgoing.get(id) ?? []).flatMap((connection) => this.follow(connection, expiration, via));
  }

  private follow(connection: Connection, expiration = Infinity, via?: readonly string[]): Link[] {
    if (!this.vertices.has(connection.to) && !this.passages.has(connection.to)) {
      this.report(
        'invalid-connection',
        `A connection leads to ${connection.to}, which the flow does not hold.`,
        connection,
      );
    }
    try {
      const shortest = Math.min(expiration, parseDuration(connection.expiration || '0 sec') || Infinity);
      return this.linksAt(connection.to, shortest === Infinity ? undefined : shortest, via);
    } catch (error) {
      this.report(
        'invalid-value',
        `FlowFile Expiration cannot be "${connection.expiration}": ${describeError(error)}`,
        connection,
      );
      return [];
    }
  }

  private async addGroup(
    groups: readonly Group[],
    processors: ReadonlyMap<string, ConfiguredProcessor>,
    failurePorts: readonly string[],
  ): Promise<void> {
    const group = groups.at(-1)!;
    const add = ({ id, name }: Element, role: OtherVertex['role']): void =>
      void this.vertices.set(id, { role, id, name, groups, outputs: new Map() });
    const addPassage = (element: Element, role?: 'entry' | 'exit'): void => {
      if (!this.outgoing.has(element.id)) add(element, 'dead-end');
      else if (role) add(element, role);
      else this.passages.add(element.id);
    };
    const facesCaller = (port: Port): boolean => groups.length === 1 || port.remoteAccess === true;

    for (const spec of group.processors) {
      const processor = processors.get(spec.id);
      if (!processor) {
        add(spec, 'disabled');
        continue;
      }
      const { id } = spec;
      const [timing, hasInput] = [await readTiming(processor), this.fed.has(id)];
      this.vertices.set(id, {
        role: 'processor',
        id,
        name: processor.label,
        groups,
        outputs: new Map(),
        processor,
        timing,
        hasInput,
      });
    }
    for (const funnel of group.funnels) addPassage({ id: funnel.id, name: funnel.name || 'Funnel' });
    for (const port of group.inputPorts) {
      if (facesCaller(port) && !this.fed.has(port.id)) add(port, 'input');
      else addPassage(port, group.concurrency && 'entry');
    }
    for (const port of group.outputPorts) {
      if (port.failure || failurePorts.includes(port.name)) add(port, 'failure');
      else if (facesCaller(port) && !this.outgoing.has(port.id)) add(port, 'output');
      else addPassage(port, group.batchOutput ? 'exit' : undefined);
    }
  }

  private connectProcessor({ id, processor, outputs, hasInput }: ProcessorVertex): void {
    const { spec, definition, settings } = processor;
    const current = (name: string): string => settings?.renamedRelationships.get(name) ?? name;
    for (const connection of this.outgoing.get(id) ?? []) {
      for (const name of new Set(connection.relationships.map(current))) {
        outputs.set(name, [...(outputs.get(name) ?? []), ...this.follow(connection)]);
      }
    }
    if (definition?.input === 'forbidden' && hasInput) {
      processor.report('invalid-connection', 'It takes no input, but a connection leads to it. Remove the connection.');
    }
    const names = relationshipsOf(processor);
    if (!names) return;
    const terminated = [...spec.autoTerminated.map(current), ...(settings?.optionalRelationships ?? [])];
    for (const name of outputs.keys()) {
      if (names.includes(name)) continue;
      const message = `A connection takes the relationship "${name}", which it does not have.${didYouMean(name, names)}`;
      processor.report('invalid-connection', message, 'warning');
      outputs.delete(name);
    }
    for (const name of names.filter((name) => !outputs.has(name))) {
      outputs.set(name, []);
      if (terminated.includes(name)) continue;
      processor.report(
        'invalid-connection',
        `The relationship "${name}" leads nowhere. Connect it, or auto-terminate it to drop its data.`,
      );
    }
  }

  private report(code: ProblemCode, message: string, where?: Pick<Element, 'place'>): void {
    if (this.problems.some((problem) => problem.message === message)) return;
    this.problems.push({ ...where?.place, severity: 'error', code, message });
  }
}

/** Undefined where they cannot be known, because of problems that are already reported. */
function relationshipsOf({ definition, values, isComplete }: ConfiguredProcessor): readonly string[] | undefined {
  if (typeof definition?.relationships !== 'function') return definition?.relationships;
  return isComplete ? definition.relationships(values as never) : undefined;
}
