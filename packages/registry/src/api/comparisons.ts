import { allGroups, type Flow, flowFromJson } from '@headrace/flow';
import { diffFlows, overlayDiff } from '@headrace/flow/diff';
import { flowToSvg, type GraphOptions } from '@headrace/flow/graph';
import { ConfigurationError } from '@headrace/sdk';
import { z } from 'zod';
import { componentDifferences, DifferenceGroup } from '../differences/component-differences.ts';
import { ApiError, conflict } from '../errors.ts';
import { type Call, wholeNumber } from '../http/call.ts';
import { Reply, type Route } from '../http/route.ts';
import type { VersionedFlow } from '../model.ts';
import { getVersion } from '../store/versions.ts';
import { FLOW, flowOf } from './lookup.ts';

/** Laying out holds up every other request, and its time grows faster than the flow. */
const MAX_DRAWN = 1000;

const FlowDifference = z.object({
  bucketId: z.string(),
  flowId: z.string(),
  versionA: z.int(),
  versionB: z.int(),
  componentDifferenceGroups: z.array(DifferenceGroup),
});

async function snapshotOf({ sql, aliases }: Call, flow: VersionedFlow, version: number): Promise<unknown> {
  return JSON.parse(aliases.toExternal((await getVersion(sql, flow, version)).content).toString());
}

async function modelOf(call: Call, version: unknown): Promise<Flow> {
  const number = wholeNumber('version', version);
  const snapshot = await snapshotOf(call, (await flowOf(call, 'read')).flow, number);
  try {
    return flowFromJson(snapshot, `Version ${number}`);
  } catch (error) {
    throw error instanceof ConfigurationError ? new ApiError(422, error.message) : error;
  }
}

async function literalDiff(call: Call): Promise<z.infer<typeof FlowDifference>> {
  const { flow } = await flowOf(call, 'read');
  const versions = [call.params.a, call.params.b].map((text) => wholeNumber('version', text));
  const [versionA, versionB] = [Math.min(...versions), Math.max(...versions)];
  if (versionA < 1 || versionB > flow.versionCount) {
    throw conflict(`The flow "${flow.name}" has no version ${versionA < 1 ? versionA : versionB}.`);
  }
  const groups = componentDifferences(await snapshotOf(call, flow, versionA), await snapshotOf(call, flow, versionB));
  return {
    bucketId: flow.bucketIdentifier,
    flowId: flow.identifier,
    versionA,
    versionB,
    componentDifferenceGroups: groups,
  };
}

function draw(flow: Flow, options: GraphOptions): Promise<string> {
  const sizeAt = (depth: number): number =>
    allGroups(flow.root)
      .slice(0, depth === 0 ? 1 : undefined)
      .flatMap((group) => [
        group.processors,
        group.services,
        group.inputPorts,
        group.outputPorts,
        group.funnels,
        group.groups,
        group.connections,
      ])
      .reduce((sum, { length }) => sum + length, 0);
  const depth = [Infinity, 0].find((depth) => sizeAt(depth) <= MAX_DRAWN);
  if (depth === undefined) throw new ApiError(422, `A diagram is limited to ${MAX_DRAWN} components and connections.`);
  return flowToSvg(flow, { ...options, depth });
}

async function diagram(call: Call): Promise<Reply> {
  const after = await modelOf(call, call.params.version);
  const before = call.query.since === undefined ? undefined : await modelOf(call, call.query.since);
  const { flow, marks } = before
    ? overlayDiff(before, after, diffFlows(before, after))
    : { flow: after, marks: undefined };
  const svg = await draw(flow, { marks, direction: call.query.direction === 'right' ? 'right' : 'down' });
  return new Reply('image/svg+xml', svg, { 'content-security-policy': "default-src 'none'; sandbox" });
}

export const comparisonRoutes: Route[] = [
  {
    method: 'GET',
    path: `${FLOW}/diff/:a/:b`,
    summary: 'Compare two versions field by field, the lower one as A',
    returns: FlowDifference,
    handle: literalDiff,
  },
  {
    method: 'GET',
    path: `${FLOW}/changes/:a/:b`,
    summary: 'Compare two versions by what they do, as `headrace diff` does',
    returns: z.array(
      z.looseObject({ kind: z.enum(['added', 'removed', 'changed']), subject: z.string(), name: z.string() }),
    ),
    handle: async (call) => diffFlows(await modelOf(call, call.params.a), await modelOf(call, call.params.b)).changes,
  },
  {
    method: 'GET',
    path: `${FLOW}/versions/:version/diagram`,
    summary: 'Draw a version',
    query: { since: 'Marks what has changed since this version', direction: '`down` or `right`' },
    returns: 'image/svg+xml',
    cached: true,
    handle: diagram,
  },
];
