import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  Dataflow,
  isSource,
  memoryStateStore,
  TransactionError,
  type LogEntry,
  type ProcessorVertex,
  type Routing,
} from '@headrace/engine';
import { HeadraceError, parseDuration } from '@headrace/sdk';
import { arrivalsKey, departuresKey, Places } from '../sandbox/places.ts';
import { narrowed } from '../sandbox/stand-in.ts';
import { coverageOf, type Coverage } from './coverage.ts';
import { feederFor } from './feeder.ts';
import { withFixedAmbient } from './fixed-ambient.ts';
import { prepareTest } from './load.ts';
import { Mocks } from './mocks.ts';
import { Recording, type Arrival } from './recording.ts';
import { listOf, type FlowTest } from './spec.ts';

/** What happened in one run of a flow. It includes what a transaction did before it rolled back. */
export interface FlowRun {
  /** The FlowFiles at a port or processor, on `Processor:relationship`, or on `From -> To`. It throws if there is no such place. */
  at(place: string): Arrival[];
  /** What reached an output port, a failure port, a mock or a dead end, by place. */
  readonly ends: Readonly<Record<string, Arrival[]>>;
  /** How many FlowFiles took each `Processor:relationship`. Those that none took are left out. */
  readonly routed: Readonly<Record<string, number>>;
  /** Why the flow rolled back, if it did. That ends the run. */
  readonly rollback: string | undefined;
  readonly logs: readonly LogEntry[];
  readonly counters: Readonly<Record<string, number>>;
  readonly coverage: Coverage;
}

const END_ROLES = ['output', 'failure', 'disabled', 'dead-end'];

/** Runs a flow through the real engine, cut off from the outside, until it is drained. It checks no expectation. */
export const runFlow = (test: FlowTest): Promise<FlowRun> => withFixedAmbient(test, () => run(test));

async function run(test: FlowTest): Promise<FlowRun> {
  const { plan, options } = await prepareTest(test);
  const places = new Places(plan);
  const recording = new Recording(places);
  const mocks = new Mocks(test, plan, places, recording);
  const feeder = feederFor(listOf(test.input), plan, places, recording);
  // With input given, that is all the data there is.
  const fires = (vertex: ProcessorVertex): boolean =>
    isSource(vertex) && (test.input === undefined || mocks.isReal(vertex.processor));
  const standalone = plan.services.filter((service) => service.definition?.standalone && mocks.isReal(service));
  const sandbox = narrowed(plan, [feeder, ...places.processors.filter(fires)], standalone);
  for (const vertex of sandbox.vertices) withoutWaiting(vertex);

  const logs: LogEntry[] = [];
  const onRoute = ({ from, relationship, flowFile, deliveries }: Routing): void => {
    if (from !== feeder)
      recording.departed(
        from.id,
        relationship,
        flowFile,
        new Map(deliveries.map((each) => [each.to.id, each.flowFile])),
      );
  };
  const { timeout = '30 sec' } = test;
  const signal = AbortSignal.timeout(parseDuration(timeout));
  const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-test-'));
  let dataflow: Dataflow | undefined;
  let rollback: string | undefined;
  try {
    dataflow = await Dataflow.start(sandbox, {
      facilities: options.facilities,
      thresholds: options.thresholds,
      stateStore: memoryStateStore(),
      log: { write: (entry) => logs.push(entry) },
      workDirectory,
      onRoute,
    });
    await dataflow.run({ signal, onOutput() {} });
  } catch (error) {
    if (!(error instanceof TransactionError)) throw error;
    if (mocks.unanswered) throw mocks.unanswered;
    if (signal.aborted) {
      const busiest = dataflow!.status().processors.toSorted((a, b) => b.received - a.received)[0]!;
      throw new HeadraceError(
        'timeout',
        `The flow had not ended after ${timeout}. "${busiest.name}" got the most FlowFiles, ${busiest.received}. Look for a loop or a wait, or raise "timeout".`,
      );
    }
    rollback = error.message;
  } finally {
    await dataflow?.close();
    rmSync(workDirectory, { recursive: true, force: true });
  }

  const stations = [...places.stations.values()];
  const ends = stations
    .filter(({ vertex }) => vertex && (END_ROLES.includes(vertex.role) || mocks.mocked.has(vertex as ProcessorVertex)))
    .map((station) => [places.nameOf(station), recording.at([arrivalsKey(station.id)])] as const);
  const routed = stations.flatMap((station) =>
    [...(station.vertex?.outputs.keys() ?? [])]
      .filter(Boolean)
      .map((name) => [`${station.label}:${name}`, recording.at([departuresKey(station.id, name)]).length] as const),
  );
  return {
    at: (place) => recording.at(places.keysOf(place)),
    ends: Object.fromEntries(ends.filter(([, arrivals]) => arrivals.length > 0)),
    routed: Object.fromEntries(routed.filter(([, count]) => count > 0)),
    rollback,
    logs,
    counters: dataflow!.status().counters,
    coverage: coverageOf(places, recording),
  };
}

/** Penalties and back-offs take no time. Nothing expires, since the clock that dates FlowFiles stands in the past. */
function withoutWaiting(vertex: Routing['from']): void {
  for (const [name, links] of vertex.outputs)
    vertex.outputs.set(
      name,
      links.map(({ to }) => ({ to })),
    );
  if (vertex.role !== 'processor') return;
  const { retry } = vertex.timing;
  Object.assign(vertex.timing, { penalty: 0, rest: 0, retry: retry && { ...retry, wait: () => 0 } });
}
