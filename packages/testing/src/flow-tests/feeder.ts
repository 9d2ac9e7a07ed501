import { basename } from 'node:path';
import { isSource, UsageError, type Link, type Plan, type ProcessorVertex } from '@headrace/engine';
import { compileTemplate } from '@headrace/expression';
import { defineProcessor, FlowFile } from '@headrace/sdk';
import type { Places, Station } from '../sandbox/places.ts';
import { usualRelationship } from '../sandbox/stand-in.ts';
import { bytesOf } from './json.ts';
import type { Recording } from './recording.ts';
import type { TestInput } from './spec.ts';

const NAME = 'The input of the test';

interface Entrance {
  readonly links: readonly Link[];
  record(flowFile: FlowFile): void;
}

/** A source that brings in a test's inputs in their order, each at its own place. Each has a transaction, unless a merge asks for more. */
export function feederFor(
  inputs: readonly TestInput[],
  plan: Plan,
  places: Places,
  recording: Recording,
): ProcessorVertex {
  const entrances = inputs.map(({ to }): Entrance => {
    const { station, relationship } = to === undefined ? { station: onlyEntrance(places) } : places.outlet(to);
    const { id, vertex } = station;
    const isStart = vertex !== undefined && isSource(vertex);
    const outlet =
      relationship ?? (isStart && vertex.role === 'processor' ? usualRelationship(vertex, 'success', 'response') : '')!;
    const standsIn = isStart || relationship !== undefined;
    const links = standsIn ? (vertex!.outputs.get(outlet) ?? []) : plan.linksAt(id);
    if (links.length === 0)
      throw new UsageError(`The input for "${station.label}" would go nowhere: nothing is connected there.`);
    return {
      links,
      record(flowFile) {
        if (vertex?.role === 'input' || !standsIn) recording.arrived(id, flowFile);
        if (standsIn || !vertex) recording.departed(id, outlet, flowFile);
      },
    };
  });

  let next = 0;
  const definition = defineProcessor({
    type: 'headrace.testing.Input',
    summary: NAME,
    input: 'forbidden',
    properties: {},
    relationships: inputs.map((_, index) => String(index)),
    create: () => ({
      hasMore: () => next < inputs.length,
      poll(to) {
        const input = inputs[next];
        if (!input) return;
        const filename = input.file === undefined ? `input-${next + 1}` : basename(input.file);
        const flowFile = FlowFile.create(bytesOf(input), { filename, ...input.attributes });
        entrances[next]!.record(flowFile);
        to[String(next++)]!(flowFile);
      },
    }),
  });
  const groups = [places.flow.root];
  return {
    role: 'processor',
    id: NAME,
    name: NAME,
    groups,
    hasInput: false,
    outputs: new Map(entrances.map(({ links }, index) => [String(index), [...links]])),
    timing: { penalty: 0, rest: 0, nextRun: () => 0 },
    processor: {
      spec: { id: NAME, name: NAME, type: definition.type, properties: {}, autoTerminated: [] },
      scope: { groups, parameters: new Map(), compile: compileTemplate },
      label: NAME,
      definition,
      settings: undefined,
      values: { dynamic: new Map() },
      isComplete: true,
      uses: [],
      problems: [],
      report() {},
    },
  };
}

function onlyEntrance(places: Places): Station {
  const starts = [...places.stations.values()].filter(
    ({ vertex }) => vertex && isSource(vertex) && [...vertex.outputs.values()].flat().length > 0,
  );
  if (starts.length === 1) return starts[0]!;
  const choices = starts.map((station) => `"${places.nameOf(station)}"`).join(', ');
  throw new UsageError(`Say with "to" where each input goes.${choices && ` Data enters this flow at ${choices}.`}`);
}
