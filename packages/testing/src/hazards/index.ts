import { isSource, reachable, successorsOf, type Plan, type ProcessorVertex, type Vertex } from '@headrace/engine';
import { redact, type Problem } from '@headrace/sdk';
import { clearTextSecrets } from './clear-text.ts';

const FAILURES = /^(.*failure|retry|no retry|permission\.denied)$/i;

const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ');

/** Warnings of what is valid, but can lose, repeat or leak data. `source` is the text of the flow's file, if it has one. */
export function hazardsOf(plan: Plan, source = ''): Problem[] {
  const processors = plan.vertices.filter((vertex) => vertex.role === 'processor');
  const found = [
    ...processors.flatMap(droppedFailures),
    ...processors.flatMap(lossOnRollback),
    ...severalSinks(plan.vertices),
  ];
  const warnings = found.map(([{ processor }, message]): Problem => ({
    file: plan.flow.origin,
    ...processor.spec.place,
    severity: 'warning',
    code: 'hazard',
    component: processor.label,
    message: redact(message),
  }));
  return [...warnings, ...clearTextSecrets(plan, source)];
}

type Hazard = readonly [ProcessorVertex, string];

function droppedFailures(vertex: ProcessorVertex): Hazard[] {
  const { processor, outputs, hasInput } = vertex;
  const renamed = processor.settings?.renamedRelationships;
  const dropped = processor.spec.autoTerminated
    .map((name) => renamed?.get(name) ?? name)
    .filter((name) => FAILURES.test(name) && outputs.get(name)?.length === 0);
  // A source has no FlowFile of ours to lose, unless it is one that it could not parse.
  const lost = hasInput ? dropped : dropped.filter((name) => /parse/i.test(name));
  if (lost.length === 0) return [];
  const verb = lost.length === 1 ? 'is' : 'are';
  return [
    [
      vertex,
      `${quoted(lost)} ${verb} auto-terminated, so data that fails here is dropped while its source is acknowledged. Connect it to a failure port or a sink.`,
    ],
  ];
}

function lossOnRollback(vertex: ProcessorVertex): Hazard[] {
  const { replays, answers } = vertex.processor.definition?.source ?? {};
  if (!isSource(vertex) || replays !== false || answers) return [];
  return [
    [
      vertex,
      'It cannot read its data again, so a crash loses what is under way. If that matters, put a durable queue or a file in between.',
    ],
  ];
}

function isSink(vertex: Vertex): vertex is ProcessorVertex {
  if (vertex.role !== 'processor') return false;
  const { definition, settings } = vertex.processor;
  if (definition?.effect !== 'calls') return definition?.effect === 'writes';
  return /^(POST|PUT|PATCH)$/i.test(String(settings?.properties.get('HTTP Method')));
}

/** Sinks that one source feeds commit one after the other, unless they share a connection and so a commit. */
function severalSinks(vertices: readonly Vertex[]): Hazard[] {
  const hazards = new Map<ProcessorVertex, string>();
  const onGoodWays = (vertex: Vertex): Vertex[] =>
    vertex.role === 'processor'
      ? [...vertex.outputs].flatMap(([name, links]) => (FAILURES.test(name) ? [] : links.map(({ to }) => to)))
      : successorsOf(vertex);
  for (const source of vertices.filter(isSource)) {
    const sinks = [...reachable([source], onGoodWays)].filter(isSink);
    const systems = new Map(
      sinks.map((sink) => [
        sink.processor.uses.find(({ definition }) =>
          definition?.provides.some(({ name }) => name.endsWith('DBCPService')),
        ) ?? sink,
        sink,
      ]),
    );
    const [first, ...others] = systems.values();
    if (!first || others.length === 0) continue;
    const names =
      quoted(others.slice(0, 3).map(({ name }) => name)) + (others.length > 3 ? ` and ${others.length - 3} more` : '');
    hazards.set(
      first,
      `It shares its transactions with ${names}. If one sink fails, the data is read again and the others may get it twice. Make their writes repeatable.`,
    );
  }
  return [...hazards];
}
