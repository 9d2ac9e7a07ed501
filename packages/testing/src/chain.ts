import { ANNOTATION_DATA, makeGroup, type Connection, type Flow, type Port, type Processor } from '@headrace/flow';
import { prepareFlow, type LoadOptions } from 'headrace';

export interface ChainComponent {
  /** A class name, or a simple name such as `SplitText`. */
  readonly type: string;
  /** A service is referred to by its key in `services`. */
  readonly properties?: Readonly<Record<string, string | null>>;
  readonly annotationData?: string;
}

export interface ChainStep extends ChainComponent {
  readonly name?: string;
  /** The relationships that feed the following step. */
  readonly next?: string | readonly string[];
  /** The relationships that are auto-terminated. */
  readonly drop?: readonly string[];
  /** The relationships that lead back to the step itself. */
  readonly loop?: readonly string[];
  readonly options?: Partial<Pick<Processor, 'penaltyDuration' | 'yieldDuration' | 'retry' | 'schedule' | 'bundle'>>;
}

/**
 * Processors in a row. Each relationship that a step does not name goes to an output port called
 * `<step number>.<relationship>`, such as `1.success`.
 */
export interface Chain {
  readonly steps: readonly ChainStep[];
  readonly services?: Readonly<Record<string, ChainComponent>>;
  /** The first step is a source. Otherwise the input port `In` feeds it. */
  readonly source?: boolean;
  /** These relationships go to the failure port `Failure`. */
  readonly failOn?: readonly string[];
}

const propertiesOf = ({ properties = {}, annotationData }: ChainComponent): Processor['properties'] =>
  annotationData === undefined ? properties : { ...properties, [ANNOTATION_DATA]: annotationData };

/** The chain as a flow, for `loadFlow`. It needs the options to learn which relationships each step has. */
export async function chainFlow(chain: Chain, options: LoadOptions = {}): Promise<Flow> {
  const { plan } = await prepareFlow(buildFlow(chain, []), options);
  const relationships = plan.processors.map(({ definition, values, isComplete }) => {
    const declared = definition?.relationships ?? [];
    if (typeof declared !== 'function') return declared;
    return isComplete ? declared(values as never) : [];
  });
  return buildFlow(chain, relationships);
}

function buildFlow({ steps, services = {}, source, failOn = [] }: Chain, relationships: (readonly string[])[]): Flow {
  const connections: Connection[] = [];
  const outputPorts = new Map<string, Port>();
  const connect = (from: string, to: string, names: readonly string[]): void => {
    if (names.length > 0 || from === 'In')
      connections.push({ id: `connection-${connections.length + 1}`, from, to, relationships: names });
  };
  if (!source) connect('In', 'step-1', []);
  const processors = steps.map((step, index): Processor => {
    const id = `step-${index + 1}`;
    const { drop = [], loop = [] } = step;
    const next = [step.next ?? []].flat();
    connect(id, `step-${index + 2}`, next);
    connect(id, id, loop);
    for (const relationship of relationships[index] ?? []) {
      if ([...next, ...drop, ...loop].includes(relationship)) continue;
      const failure = failOn.includes(relationship);
      const port = failure ? 'Failure' : `${index + 1}.${relationship}`;
      outputPorts.set(port, { id: port, name: port, failure });
      connect(id, port, [relationship]);
    }
    return {
      id,
      name: step.name ?? step.type,
      type: step.type,
      properties: propertiesOf(step),
      autoTerminated: drop,
      ...step.options,
    };
  });
  const root = makeGroup({
    id: 'root',
    name: 'chain',
    processors,
    connections,
    services: Object.entries(services).map(([id, service]) => ({
      id,
      name: id,
      type: service.type,
      properties: propertiesOf(service),
    })),
    inputPorts: source ? [] : [{ id: 'In', name: 'In' }],
    outputPorts: [...outputPorts.values()],
  });
  return { name: root.name, root, parameterContexts: [] };
}
