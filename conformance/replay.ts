import { isDeepStrictEqual } from 'node:util';
import { runChain, type Captured, type Chain, type ChainStep } from '@headrace/testing';
import { ConfigurationError, StartError, TransactionError } from 'headrace';

type Bytes = string | { readonly base64: string };

/** Null matches any value. */
interface Recorded {
  readonly content: Bytes | null;
  readonly attributes: Readonly<Record<string, string | null>>;
}

interface Common {
  readonly attributes?: Readonly<Record<string, string>>;
  /** NiFi refuses the flow, or rolls back. */
  readonly fails?: boolean;
}

export interface ExpressionCase extends Common {
  readonly expression: string;
  readonly expected?: string;
}

export interface FlowCase extends Common, Chain {
  readonly name: string;
  readonly steps: readonly (ChainStep & { readonly settings?: NifiSettings })[];
  readonly inputs?: readonly Bytes[];
  readonly expected?: Readonly<Record<string, readonly Recorded[]>>;
  readonly anyOrder?: boolean;
  readonly anyKeyOrder?: boolean;
}

interface NifiSettings {
  readonly penaltyDuration?: string;
  readonly yieldDuration?: string;
}

export type Case = ExpressionCase | FlowCase;

const bytesOf = (content: Bytes): Buffer =>
  typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64');

const show = (value: unknown): string => JSON.stringify(value)?.slice(0, 600) ?? 'absent';

/** Runs a recorded case, and says how our answer differs from NiFi's, if it does. */
export async function differenceFromNifi(recorded: Case): Promise<string | undefined> {
  const flowCase = 'expression' in recorded ? asFlowCase(recorded) : recorded;
  const { steps, services, source, failOn, inputs, attributes, fails } = flowCase;
  try {
    const chain = { services, source, failOn, steps: steps.map((step) => ({ ...step, options: step.settings })) };
    const { ports } = await runChain({ ...chain, attributes, inputs: inputs?.map(bytesOf), timeout: 10_000 });
    if (fails) return 'NiFi refuses this, but we ran it';
    if (!('expression' in recorded)) return comparePorts(ports, recorded);
    const result = ports['1.success']?.[0]?.attributes.result ?? '';
    return result === recorded.expected ? undefined : `${show(result)}, NiFi ${show(recorded.expected)}`;
  } catch (error) {
    const isOurGap = error instanceof ConfigurationError && error.problems.some(({ code }) => code === 'unknown-type');
    const isRefusal = [ConfigurationError, StartError, TransactionError].some((type) => error instanceof type);
    if (fails && isRefusal && !isOurGap) return undefined;
    throw error;
  }
}

function asFlowCase({ expression, attributes, fails }: ExpressionCase): FlowCase {
  return {
    name: expression,
    attributes,
    fails,
    inputs: [''],
    steps: [{ type: 'UpdateAttribute', properties: { result: expression } }],
  };
}

function comparePorts(ports: Readonly<Record<string, Captured[]>>, recorded: FlowCase): string | undefined {
  const { expected = {} } = recorded;
  const counts = (all: Readonly<Record<string, readonly unknown[]>>): Record<string, number> =>
    Object.fromEntries(Object.entries(all).map(([port, { length }]) => [port, length]));
  if (!isDeepStrictEqual(counts(ports), counts(expected))) {
    const cause = Object.values(ports)
      .flat()
      .find(({ attributes }) => attributes['headrace.failure'])?.attributes['headrace.failure'];
    return `${show(counts(ports))}, NiFi ${show(counts(expected))} ${cause ?? ''}`;
  }
  for (const [port, wanted] of Object.entries(expected)) {
    const found = [...ports[port]!];
    for (const flowFile of wanted) {
      const match = recorded.anyOrder ? found.findIndex((ours) => !compareFlowFile(flowFile, ours, recorded)) : 0;
      const difference = compareFlowFile(flowFile, found.splice(Math.max(match, 0), 1)[0]!, recorded);
      if (difference) return `${port}: ${difference}`;
    }
  }
  return undefined;
}

function compareFlowFile(expected: Recorded, ours: Captured, { anyKeyOrder }: FlowCase): string | undefined {
  const same = (a: unknown, b: string | undefined): boolean => {
    try {
      return a === b || (anyKeyOrder === true && isDeepStrictEqual(JSON.parse(a as string), JSON.parse(b!)));
    } catch {
      return false;
    }
  };
  if (
    expected.content !== null &&
    !bytesOf(expected.content).equals(ours.bytes) &&
    !same(expected.content, ours.content)
  ) {
    return `content ${show(ours.content)}, NiFi ${show(expected.content)}`;
  }
  const compared = Object.keys(ours.attributes).filter((name) => !/^(uuid$|path$|headrace\.)/.test(name));
  for (const name of new Set([...Object.keys(expected.attributes), ...compared])) {
    const [wanted, found] = [expected.attributes[name], ours.attributes[name]];
    if (wanted === null ? found === undefined : !same(wanted, found))
      return `attribute ${name} is ${show(found)}, NiFi ${show(wanted)}`;
  }
  return undefined;
}
