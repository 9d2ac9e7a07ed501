import { arrivalsKey, departuresKey, type Places } from '../sandbox/places.ts';
import type { Recording } from './recording.ts';

export interface CoveredProcessor {
  readonly name: string;
  readonly isReached: boolean;
  /** Whether data took each. */
  readonly relationships: Readonly<Record<string, boolean>>;
}

export interface Coverage {
  /** Its file, or else its name. */
  readonly flow: string;
  /** By identifier. */
  readonly processors: Readonly<Record<string, CoveredProcessor>>;
}

/** These count although they are auto-terminated, since dropping data there is the processor's purpose. */
const FILTERS = ['unmatched', 'duplicate'];

export function coverageOf(places: Places, recording: Recording): Coverage {
  const processors = places.processors.map(({ id, name, outputs }) => {
    const took = (relationship: string): boolean => recording.at([departuresKey(id, relationship)]).length > 0;
    const counted = [...outputs].filter(([relationship, links]) => links.length > 0 || FILTERS.includes(relationship));
    const isReached = recording.at([arrivalsKey(id)]).length > 0 || [...outputs.keys()].some(took);
    return [
      id,
      {
        name,
        isReached,
        relationships: Object.fromEntries(counted.map(([relationship]) => [relationship, took(relationship)])),
      },
    ] as const;
  });
  return { flow: places.flow.origin ?? places.flow.name, processors: Object.fromEntries(processors) };
}

/** One for each flow: what any of the runs reached. */
export function mergeCoverage(all: readonly Coverage[]): Coverage[] {
  const flows = new Map<string, Record<string, CoveredProcessor>>();
  for (const { flow, processors } of all) {
    const merged = flows.get(flow) ?? {};
    flows.set(flow, merged);
    for (const [id, { name, isReached, relationships }] of Object.entries(processors)) {
      const known = merged[id];
      const taken = Object.entries(relationships).filter(([, isTaken]) => isTaken);
      merged[id] = {
        name,
        isReached: isReached || (known?.isReached ?? false),
        relationships: { ...relationships, ...known?.relationships, ...Object.fromEntries(taken) },
      };
    }
  }
  return Array.from(flows, ([flow, processors]) => ({ flow, processors }));
}

const marksOf = ({ processors }: Coverage): boolean[][] => [
  Object.values(processors).map(({ isReached }) => isReached),
  Object.values(processors).flatMap(({ relationships }) => Object.values(relationships)),
];

/** Of processors and relationships together, rounded down. */
export function percentCovered(coverage: Coverage): number {
  const marks = marksOf(coverage).flat();
  return marks.length === 0 ? 100 : Math.floor((100 * marks.filter(Boolean).length) / marks.length);
}

export function formatCoverage(coverage: Coverage): string {
  const [processors, relationships] = marksOf(coverage).map(
    (marks) => `${marks.filter(Boolean).length} of ${marks.length}`,
  );
  const gaps = Object.values(coverage.processors).flatMap(({ name, isReached, relationships }) => {
    const untaken = Object.keys(relationships).filter((relationship) => !relationships[relationship]);
    if (!isReached) return `  not reached  ${name}`;
    return untaken.length > 0 ? `  not taken    ${name}: ${untaken.join(', ')}` : [];
  });
  return [
    `${coverage.flow}: ${percentCovered(coverage)}% covered, ${processors} processors and ${relationships} relationships`,
    ...gaps,
  ].join('\n');
}
