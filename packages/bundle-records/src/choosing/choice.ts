import { property, type FlowFile, type PerFlowFile, type Property, type Validation } from '@headrace/sdk';

interface Choice<T> {
  readonly name: PerFlowFile<string>;
  readonly dynamic: ReadonlyMap<string, T>;
}

export const serviceToUse = (attribute: string): Property<PerFlowFile<string>> =>
  property.text('Service to Use', {
    description: 'The name of one of the added properties.',
    default: `\${${attribute}}`,
    expressions: 'flowfile',
  });

export function chosen<T>(services: ReadonlyMap<string, T>, name: string, source: string): T {
  const service = services.get(name);
  if (service !== undefined) return service;
  throw new Error(`${source} is "${name}", but the services to choose from are: ${[...services.keys()].join(', ')}.`);
}

export const choose = <T>({ name, dynamic }: Choice<T>, flowFile: FlowFile | undefined): T =>
  chosen(dynamic, name(flowFile), 'Service to Use');

export function requireServices({ dynamic }: Pick<Choice<unknown>, 'dynamic'>, validation: Validation): void {
  if (dynamic.size === 0) validation.error('Add at least one property: a name, and the service that it stands for.');
}

export function validateChoice(choice: Choice<unknown>, validation: Validation): void {
  requireServices(choice, validation);
  if (choice.name.isConstant && !choice.dynamic.has(choice.name()))
    validation.error(`Service to Use is "${choice.name()}", but no property has that name.`);
}
