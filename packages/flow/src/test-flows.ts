import type { Connection, Flow, Group, Processor } from './flow.ts';
import { makeGroup } from './groups.ts';

/** Short forms of a flow's parts, for this package's tests. */
export function processor(id: string, parts: Partial<Processor> = {}): Processor {
  return { id, name: id, type: 'org.example.Step', properties: {}, autoTerminated: [], ...parts };
}

export function connect(from: string, to: string, ...relationships: string[]): Connection {
  return { id: [from, to, ...relationships].join('>'), from, to, relationships };
}

export function flowOf(root: Partial<Group>, parts: Partial<Flow> = {}): Flow {
  return { name: 'Orders', root: makeGroup({ id: 'root', name: 'Orders', ...root }), parameterContexts: [], ...parts };
}
