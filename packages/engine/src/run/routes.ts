import { describeError, isDataLoss, type FlowFile, type Logger, type Route, type Routes } from '@headrace/sdk';
import { FAILURE_ATTRIBUTE } from '../errors.ts';
import type { RunOptions } from '../options.ts';
import type { Link, Vertex } from '../plan/vertex.ts';
import { FLOW_FILE_WEIGHT, type Node } from './node.ts';
import type { Pass } from './pass.ts';
import type { Scheduler } from './scheduler.ts';

export interface RouteWiring {
  readonly nodes: ReadonlyMap<Vertex, Node>;
  readonly scheduler: Scheduler;
  readonly log: Logger;
  readonly skipDeliveredOutput: boolean;
  readonly park: (flowFile: FlowFile, cause: unknown) => void;
  readonly onRoute: RunOptions['onRoute'];
  /** Set for a source: the pass that is told of everything that it brings in. */
  readonly intake?: () => Pass;
}

/** `delay` is in milliseconds; `hasFailed` says that the FlowFile was routed with a cause. */
type Deliver = (flowFile: FlowFile, delay: number, hasFailed: boolean) => void;

/** A FlowFile that comes round a loop failed or unchanged goes at full speed this many times, then ever slower. */
const FREE_LAPS = 3;
const LOGGED_FAILURES = 10;
const FAILURE_LOG_PERIOD = 10_000;

export function routesFor(node: Node, wiring: RouteWiring): Routes {
  const logFailure = failureLog(wiring.log);
  const { vertex } = node;
  const isSink = vertex.role === 'processor' && vertex.processor.definition!.effect === 'writes';
  const entries = [...vertex.outputs].map(([name, links]) => {
    const skipsOutput = wiring.skipDeliveredOutput && isSink && name === 'success';
    return [
      name,
      route(node, name, skipsOutput ? links.filter(({ to }) => to.role !== 'output') : links, wiring, logFailure),
    ];
  });
  return Object.fromEntries(entries) as Routes;
}

function route(
  node: Node,
  relationship: string,
  links: readonly Link[],
  wiring: RouteWiring,
  logFailure: (describe: () => string) => void,
): Route {
  const { intake, onRoute } = wiring;
  const penalty = node.vertex.role === 'processor' ? node.vertex.timing.penalty : 0;
  const deliveries = links.map((link) => delivery(node, link, wiring));

  function send(routed: FlowFile, cause: unknown, delay: number): void {
    let flowFile = routed;
    if (intake && node.isOnTask) {
      const pass = intake();
      if (pass.withheld && links.length > 0) return void pass.withheld.push({ node, relationship, flowFile, cause });
      pass.meter(flowFile);
    }
    node.weight += flowFile.content.weight + FLOW_FILE_WEIGHT;
    if (cause !== undefined) {
      node.failed++;
      const reason = describeError(cause);
      logFailure(() => `"${routed.attribute('filename')}" goes to ${relationship}: ${reason}`);
      flowFile = flowFile.withValues([FAILURE_ATTRIBUTE], [reason]);
    }
    const copies =
      onRoute && links.map(({ to }, index) => ({ to, flowFile: index === 0 ? flowFile : flowFile.child() }));
    onRoute?.({ from: node.vertex, relationship, flowFile, cause, deliveries: copies! });
    if (cause !== undefined && links.length === 0 && isDataLoss(cause)) return wiring.park(routed, cause);
    if (links.length === 0) node.dropped++;
    else node.sent++;
    for (let index = 0; index < deliveries.length; index++) {
      const copy = index === 0 ? flowFile : (copies?.[index]!.flowFile ?? flowFile.child());
      deliveries[index]!(copy, delay, cause !== undefined);
    }
  }

  const penalized = (flowFile: FlowFile, cause?: unknown): void => send(flowFile, cause, penalty);
  const target = links.length === 1 ? wiring.nodes.get(links[0]!.to)! : undefined;
  if (!target || intake || onRoute || links[0]!.expiration !== undefined || node.loop?.has(target)) {
    return Object.assign((flowFile: FlowFile, cause?: unknown) => send(flowFile, cause, 0), { penalized });
  }
  const direct = (flowFile: FlowFile, cause?: unknown): void => {
    if (cause !== undefined) return send(flowFile, cause, 0);
    node.sent++;
    node.weight += flowFile.content.weight + FLOW_FILE_WEIGHT;
    target.inbox.push(flowFile);
  };
  return Object.assign(direct, { penalized });
}

function delivery(from: Node, { to, expiration }: Link, { nodes, scheduler }: RouteWiring): Deliver {
  const node = nodes.get(to)!;
  const deliver: Deliver = (flowFile, delay) => {
    const expiresAt = expiration === undefined ? Infinity : flowFile.identity.enteredAt + expiration;
    if (expiration !== undefined && expiresAt <= Date.now()) from.dropped++;
    else if (delay === 0 || to.role !== 'processor') node.inbox.push(flowFile);
    else scheduler.delayed.push({ due: Math.min(Date.now() + delay, expiresAt), node, flowFile, expiresAt });
  };
  if (!from.loop?.has(node)) return deliver;

  const laps = new WeakMap<object, number>();
  const slowest = from.vertex.role === 'processor' ? Math.max(from.vertex.timing.rest, 10) : 1000;
  return (flowFile, delay, hasFailed) => {
    from.hasLooped = true;
    const key = hasFailed ? flowFile.identity : flowFile;
    const lap = laps.get(key) ?? 0;
    laps.set(key, lap + 1);
    deliver(flowFile, lap < FREE_LAPS ? delay : Math.max(delay, Math.min(2 ** lap, slowest)), hasFailed);
  };
}

/** A million bad records must not make a million lines. */
function failureLog(log: Logger): (describe: () => string) => void {
  let periodEnd = 0;
  let count = 0;
  return (describe) => {
    const now = Date.now();
    if (now > periodEnd) [periodEnd, count] = [now + FAILURE_LOG_PERIOD, 0];
    if (++count <= LOGGED_FAILURES) log.error(describe());
    if (count === LOGGED_FAILURES + 1) log.error('More FlowFiles are failing. For a while they are only counted.');
  };
}
