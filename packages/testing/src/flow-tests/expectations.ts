import { SECRET_NAME } from '@headrace/flow/diff';
import { describeError, didYouMean, HeadraceError, MASK } from '@headrace/sdk';
import type { Attributes } from '../run-chain.ts';
import { count, excerpt, indent, isText, printable } from '../sandbox/text.ts';
import { bytesOf, canonicalJson, jsonText } from './json.ts';
import type { Arrival } from './recording.ts';
import { recordsIn } from './records.ts';
import { runFlow, type FlowRun } from './run-flow.ts';
import type { Expectation, FlowFileExpectation, FlowTest } from './spec.ts';
import { textDiff } from './text-diff.ts';

const MOST_SHOWN = 3;
const MOST_ROUTES = 25;

/** A flow did not do what a test expects. The message has every difference, and where the data went. */
export class FlowTestError extends HeadraceError {
  readonly run: FlowRun;

  constructor(differences: readonly string[], run: FlowRun) {
    super('test-failed', printable([...differences, ...background(run)].join('\n\n')));
    this.run = run;
  }
}

/** Runs a flow and checks what the test expects. It returns the run, for assertions of your own. */
export async function testFlow(test: FlowTest): Promise<FlowRun> {
  const run = await runFlow(test);
  const differences = await differencesFrom(test, run);
  if (differences.length > 0) throw new FlowTestError(differences, run);
  return run;
}

export async function differencesFrom({ expect = {}, rollback = false }: FlowTest, run: FlowRun): Promise<string[]> {
  if (run.rollback !== undefined && rollback === false) return [`The flow rolled back: ${run.rollback}`];
  const differences: string[] = [];
  if (run.rollback === undefined && rollback !== false)
    differences.push('The flow was to roll back, but it committed.');
  else if (typeof rollback === 'string' && !run.rollback!.includes(rollback)) {
    differences.push(`The reason for the rollback lacks ${excerpt(rollback)}. It is: ${run.rollback}`);
  }
  for (const [place, expectation] of Object.entries(expect))
    differences.push(...(await compareAll(place, expectation, run.at(place))));
  return differences;
}

async function compareAll(place: string, expectation: Expectation, arrivals: readonly Arrival[]): Promise<string[]> {
  const inOrder = Array.isArray(expectation) ? (expectation as FlowFileExpectation[]) : undefined;
  const each = (typeof expectation === 'number' ? { count: expectation } : expectation) as FlowFileExpectation & {
    count?: number;
  };
  const wanted = inOrder?.length ?? each.count;
  if (wanted === undefined ? arrivals.length === 0 : arrivals.length !== wanted) {
    const shown = arrivals.slice(0, MOST_SHOWN).map((arrival) => `\n  ${preview(arrival)}`);
    const more = arrivals.length > MOST_SHOWN ? '\n  …' : '';
    return [
      `${place}: expected ${wanted === undefined ? 'data' : count(wanted, 'FlowFile')}, but got ${arrivals.length || 'none'}.${shown.join('')}${more}`,
    ];
  }
  const differences: string[] = [];
  for (const [index, arrival] of arrivals.entries()) {
    const found = await compare(inOrder?.[index] ?? each, arrival);
    const which = arrivals.length > 1 ? `, FlowFile ${index + 1} of ${arrivals.length}` : '';
    if (found.length > 0) differences.push(`${place}${which}:\n${indent(found.join('\n'))}`);
  }
  const hidden = differences.splice(MOST_SHOWN).length;
  return hidden > 0 ? [...differences, `${place}: ${hidden} more differ.`] : differences;
}

const preview = ({ bytes, content }: Arrival): string =>
  isText(bytes) ? excerpt(content) : `(${count(bytes.length, 'byte')}, not text)`;

async function compare(expected: FlowFileExpectation, actual: Arrival): Promise<string[]> {
  const { json, records, contains, matches, attributes = {}, properties = {} } = expected;
  const found: string[] = [];
  const compareJson = async (what: string, wanted: unknown, read: () => string | Promise<string>): Promise<void> => {
    try {
      const [left, right] = [canonicalJson(jsonText(wanted)), await read()];
      if (left !== right) found.push(`${what} (- expected, + actual):\n${indent(textDiff(`${left}\n`, `${right}\n`))}`);
    } catch (error) {
      // A parser's message may quote part of a secret.
      found.push(
        `The content cannot be read as ${what}: ${error instanceof SyntaxError ? preview(actual) : describeError(error)}`,
      );
    }
  };
  const bytes = json === undefined ? bytesOf(expected) : undefined;
  if (bytes && !bytes.equals(actual.bytes)) {
    const encoding = isText(bytes) && isText(actual.bytes) ? 'utf8' : 'hex';
    const difference = textDiff(bytes.toString(encoding), actual.bytes.toString(encoding));
    found.push(`content${encoding === 'hex' ? ' in hex' : ''} (- expected, + actual):\n${indent(difference)}`);
  }
  if (json !== undefined) await compareJson('JSON', json, () => canonicalJson(actual.content));
  if (records !== undefined) await compareJson('records', records, () => recordsIn(actual));
  if (contains !== undefined && !actual.content.includes(contains))
    found.push(`The content lacks ${excerpt(contains)}: ${preview(actual)}`);
  if (matches !== undefined && actual.content.search(matches) < 0)
    found.push(`The content does not match ${String(matches)}: ${preview(actual)}`);
  if (Object.keys(properties).length > 0 && !actual.properties)
    found.push('Properties can be expected only at a processor that is mocked.');
  else found.push(...compareValues('property', properties, actual.properties ?? {}));
  return [...found, ...compareValues('attribute', attributes, actual.attributes)];
}

function compareValues(kind: string, expected: Readonly<Record<string, string | null>>, actual: Attributes): string[] {
  return Object.entries(expected).flatMap(([name, wanted]) => {
    const value = Object.hasOwn(actual, name) ? actual[name]! : null;
    if (value === wanted) return [];
    const show = (text: string | null): string =>
      text === null ? 'none' : SECRET_NAME.test(name) ? MASK : excerpt(text, 300);
    const hint = value === null ? didYouMean(name, Object.keys(actual)) : '';
    return `${kind} "${name}": expected ${show(wanted)}, but got ${show(value)}.${hint}`;
  });
}

function background({ routed, logs }: FlowRun): string[] {
  const routes = Object.entries(routed).map(([route, amount]) => `${String(amount).padStart(5)}  ${route}`);
  const complaints = logs
    .filter(({ level }) => level === 'warn' || level === 'error')
    .map(({ component, message }) => `  ${component ?? 'The flow'}: ${message}`);
  const section = (title: string, lines: string[], most: number): string[] =>
    lines.length === 0 ? [] : [[title, ...lines.slice(0, most), ...(lines.length > most ? ['  …'] : [])].join('\n')];
  return [
    ...section('Where the data went:', routes, MOST_ROUTES),
    ...section('What the flow logged:', complaints, MOST_SHOWN),
  ];
}
