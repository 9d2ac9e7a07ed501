import { isError, simpleName, type Problem, type ProblemCode } from '@headrace/sdk';
import { plural, table } from './terminal.ts';

export interface CheckedFlow {
  readonly problems: readonly Problem[];
  /** The types that it needs and that Headrace lacks. */
  readonly missingTypes: readonly string[];
}

const MOST_TYPES = 10;

/** From the gravest down. A flow counts under the first that it has an error of. */
const OBSTACLES: readonly (readonly [string, readonly ProblemCode[] | undefined])[] = [
  ['could not be read', ['unreadable-flow']],
  ['would need a type or a setting that Headrace lacks', ['unknown-type', 'unknown-property', 'unsupported-value']],
  [
    'would need a correction, or a file or folder that is not here',
    ['invalid-value', 'invalid-connection', 'invalid-configuration', 'unknown-name'],
  ],
  ['would run once given the missing values, services or drivers', undefined],
];

function verdictOn({ problems }: CheckedFlow): string {
  const errors = problems.filter(isError);
  const [obstacle] = OBSTACLES.find(([, codes]) => errors.some(({ code }) => codes?.includes(code) ?? true)) ?? [];
  return (
    obstacle ??
    (problems.some(({ code }) => code === 'missing-secret') ? 'would run once given the secrets' : 'would run')
  );
}

/** How many of several flows would run, and what keeps the others from it. */
export function summarizeReadiness(flows: readonly CheckedFlow[]): string {
  const verdicts = flows.map(verdictOn);
  const order = ['would run', 'would run once given the secrets', ...OBSTACLES.map(([text]) => text).reverse()];
  const rows = order
    .map((verdict) => [verdicts.filter((each) => each === verdict).length, verdict] as const)
    .filter(([count], index) => count > 0 || index === 0);
  const uses = new Map<string, number>();
  for (const { missingTypes } of flows)
    for (const type of new Set(missingTypes.map(simpleName))) uses.set(type, (uses.get(type) ?? 0) + 1);
  const types = [...uses].sort((a, b) => b[1] - a[1]).map(([type, count]) => `${type} (${count})`);
  const more = types.length > MOST_TYPES ? ` and ${types.length - MOST_TYPES} more` : '';
  return [
    `Of ${plural(flows.length, 'flow')}:\n`,
    table(rows.map(([count, verdict]) => [String(count).padStart(5), verdict])),
    types.length > 0 ? `Missing types, by number of flows: ${types.slice(0, MOST_TYPES).join(', ')}${more}.\n` : '',
  ].join('');
}
