import type { Configured, ProcessorVertex } from '@headrace/engine';
import { describeError, type FlowFile, type PerFlowFile } from '@headrace/sdk';
import { capture, type Attributes, type Captured } from '../run-chain.ts';
import { arrivalsKey, connectionKey, departuresKey, type Places } from '../sandbox/places.ts';

export interface Arrival extends Captured {
  /** At a mock: what the properties that the flow sets, and that take expressions, come to for this FlowFile. */
  readonly properties?: Attributes;
}

type Evaluate = (flowFile: FlowFile) => Attributes;

/** A copy of every FlowFile at every place that it passed. */
export class Recording {
  private readonly places: Places;
  private readonly byKey = new Map<string, Arrival[]>();
  private readonly evaluators = new Map<string, Evaluate>();

  constructor(places: Places) {
    this.places = places;
  }

  /** Call it before the processor is mocked, which takes its settings away. */
  evaluatePropertiesOf({ id, processor }: ProcessorVertex): void {
    this.evaluators.set(id, evaluatorFor(processor));
  }

  at(keys: readonly string[]): Arrival[] {
    return keys.flatMap((key) => this.byKey.get(key) ?? []);
  }

  /** `copies` are the FlowFiles that the destinations got, by their identifiers. */
  departed(id: string, relationship: string, flowFile: FlowFile, copies?: ReadonlyMap<string, FlowFile>): void {
    const captured = capture(flowFile);
    this.add(departuresKey(id, relationship), captured);
    for (const connection of this.places.travelled(id, relationship)) {
      this.add(connectionKey(connection), captured);
      this.arrived(connection.to, copies?.get(connection.to) ?? flowFile, captured);
    }
  }

  arrived(id: string, flowFile: FlowFile, captured = capture(flowFile)): void {
    const properties = this.evaluators.get(id)?.(flowFile);
    this.add(arrivalsKey(id), { ...captured, attributes: flowFile.attributes, ...(properties && { properties }) });
  }

  private add(key: string, arrival: Arrival): void {
    const arrivals = this.byKey.get(key) ?? [];
    this.byKey.set(key, arrivals);
    arrivals.push(arrival);
  }
}

function evaluatorFor({ definition, values, settings }: Configured): Evaluate {
  const declared = Object.entries(definition?.properties ?? {})
    .filter(([, { name, sensitive }]) => !sensitive && settings?.properties.has(name))
    .map(([key, { name }]) => [name, values[key]] as const);
  const templates = [...declared, ...(definition?.dynamic?.sensitive ? [] : values.dynamic)].flatMap(
    ([name, value]) => {
      const template = (value as Partial<PerFlowFile<unknown>> | undefined)?.template;
      return typeof value === 'function' && template ? [{ name, template }] : [];
    },
  );
  return (flowFile) =>
    Object.fromEntries(
      templates.map(({ name, template }) => {
        try {
          return [name, template.evaluate(flowFile)];
        } catch (error) {
          return [name, `(error: ${describeError(error)})`];
        }
      }),
    );
}
