import type { Element, Flow, Group, RemoteGroup } from '../flow.ts';
import type { Mark } from '../graph/diagram.ts';
import { allGroups, makeGroup } from '../groups.ts';
import type { Change, FlowDiff } from './change.ts';

/** In an overlay, a removed element's identifier starts with this, as the later flow may use its old one. */
export const REMOVED = 'removed:';

const MAX_NAMED_FIELDS = 3;

/** The later flow with all that was removed put back, and a mark on each change: `flowToSvg(flow, { marks })`. */
export function overlayDiff(before: Flow, after: Flow, diff: FlowDiff): { flow: Flow; marks: Map<string, Mark> } {
  const counterparts = new Map(Object.entries(diff.counterparts));
  const removed = new Set(diff.changes.filter(({ kind }) => kind === 'removed').map(({ beforeId }) => beforeId));
  const shownId = (id: string): string => counterparts.get(id) ?? REMOVED + id;
  const gone = <Part extends { readonly id: string }>(parts: readonly Part[] = []): Part[] =>
    parts.filter(({ id }) => removed.has(id)).map((part) => ({ ...part, id: shownId(part.id) }));
  const byShownId = <Part extends Element>(parts: Part[]): Map<string, Part> =>
    new Map(parts.map((part) => [shownId(part.id), part]));
  const earlierGroups = byShownId(allGroups(before.root));
  const earlierRemotes = byShownId(allGroups(before.root).flatMap((group) => group.remoteGroups));

  function restoreRemote(remote: RemoteGroup): RemoteGroup {
    const earlier = earlierRemotes.get(remote.id);
    return {
      ...remote,
      inputPorts: [...remote.inputPorts, ...gone(earlier?.inputPorts)],
      outputPorts: [...remote.outputPorts, ...gone(earlier?.outputPorts)],
    };
  }

  function restore(group: Group): Group {
    const earlier = earlierGroups.get(group.id);
    const connections = gone(earlier?.connections).map((each) => ({
      ...each,
      from: shownId(each.from),
      to: shownId(each.to),
    }));
    const remotes = gone(earlier?.remoteGroups).map((remote) => ({ ...remote, inputPorts: [], outputPorts: [] }));
    return {
      ...group,
      processors: [...group.processors, ...gone(earlier?.processors)],
      services: [...group.services, ...gone(earlier?.services)],
      inputPorts: [...group.inputPorts, ...gone(earlier?.inputPorts)],
      outputPorts: [...group.outputPorts, ...gone(earlier?.outputPorts)],
      funnels: [...group.funnels, ...gone(earlier?.funnels)],
      connections: [...group.connections, ...connections],
      remoteGroups: [...group.remoteGroups, ...remotes].map(restoreRemote),
      groups: [...group.groups, ...gone(earlier?.groups).map(({ id, name }) => makeGroup({ id, name }))].map(restore),
    };
  }

  const marks = diff.changes.map((change): [string, Mark] => [
    change.afterId ?? REMOVED + change.beforeId!,
    { highlight: change.kind, note: noteOn(change) },
  ]);
  return { flow: { ...after, root: restore(after.root) }, marks: new Map(marks) };
}

function noteOn({ kind, fields }: Change): string {
  if (kind !== 'changed') return kind;
  const names = fields.slice(0, MAX_NAMED_FIELDS).map(({ name }) => name);
  const more = fields.length - names.length;
  return `changed: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
