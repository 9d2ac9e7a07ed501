import { reachable, type Configured, type Plan, type ProcessorVertex } from '@headrace/engine';
import { ResourceReferences, simpleName, type Effect } from '@headrace/sdk';

const FAILURE = /fail|retry|error|invalid|denied|not.found|timeout|exceeded/i;

export const isFailure = (relationship: string): boolean => FAILURE.test(relationship);

/** The services that components use, directly or through others. */
export const servicesOf = (...components: Configured[]): Plan['services'] => [
  ...reachable(
    components.flatMap(({ uses }) => uses),
    ({ uses }) => uses,
  ),
];

/** A processor that replies to the client of a listener. It declares no effect, as its reply is the acknowledgement. */
const repliesToClient = ({ processor, hasInput }: ProcessorVertex): boolean =>
  hasInput &&
  Object.values(processor.definition?.properties ?? {}).some(({ service }) => service?.name.endsWith('HttpContextMap'));

/** What a processor does outside the flow by itself. Of a type that we lack, anything is possible. */
export function ownEffect(vertex: ProcessorVertex): Effect | undefined {
  const { definition } = vertex.processor;
  if (!definition) return 'calls';
  return repliesToClient(vertex) ? 'writes' : definition.effect;
}

/** Whether it would download a schema, a pattern file or the like, which declares no effect. */
export const downloads = ({ values }: Configured): boolean =>
  Object.values(values).some(
    (value) => value instanceof ResourceReferences && value.asResources().some(({ kind }) => kind === 'url'),
  );

/** Whether a user means this component: by its name, with or without its groups, or by its identifier. */
export const isNamed = ({ spec, label }: Configured, name: string): boolean =>
  [label, spec.name, spec.id].includes(name);

export const isOfType = ({ spec, definition }: Configured, name: string): boolean =>
  [spec.type, definition?.type ?? spec.type].some((type) => type === name || simpleName(type) === name);

export const answersTo = (component: Configured, name: string): boolean =>
  isNamed(component, name) || isOfType(component, name);

export const namesIn = (components: readonly Configured[]): string[] =>
  components.flatMap(({ spec, label }) => [label, spec.name, simpleName(spec.type)]);
