import { isSource, UsageError, type Plan, type ProcessorVertex } from '@headrace/engine';
import { didYouMean, simpleName, type FlowFile, type Routes, type Step } from '@headrace/sdk';
import { capture } from '../run-chain.ts';
import {
  answersTo,
  downloads,
  isFailure,
  isNamed,
  isOfType,
  namesIn,
  ownEffect,
  servicesOf,
} from '../sandbox/outside.ts';
import { relationshipOf, type Places } from '../sandbox/places.ts';
import { addTerminatedRelationships, standIn, usualRelationship } from '../sandbox/stand-in.ts';
import { bytesOf } from './json.ts';
import { keepCachesInMemory } from './memory-caches.ts';
import type { Recording } from './recording.ts';
import { listOf, type Answer, type FlowTest, type Mock } from './spec.ts';

/** Cuts a planned flow off from the outside, but for what the test calls `real`. */
export class Mocks {
  readonly mocked = new Set<ProcessorVertex>();
  /** Set once data has reached a mock that cannot know what to do with it. */
  unanswered: UsageError | undefined;
  private readonly test: FlowTest;

  constructor(test: FlowTest, plan: Plan, places: Places, recording: Recording) {
    this.test = test;
    const { real = [], mock = {} } = test;
    const known = { real: [...plan.processors, ...plan.services], mock: plan.processors };
    for (const [key, names] of [
      ['real', real],
      ['mock', Object.keys(mock)],
    ] as const) {
      const unknown = names.find((name) => !known[key].some((component) => answersTo(component, name)));
      if (unknown === undefined) continue;
      const isService = plan.services.some((service) => answersTo(service, unknown));
      const hint = isService
        ? ' Put another service in its place with "replace".'
        : didYouMean(unknown, namesIn(known[key]));
      throw new UsageError(`"${key}" names "${unknown}", but no enabled processor has that name or type.${hint}`);
    }
    keepCachesInMemory(plan.services.filter((service) => !this.isReal(service)));
    for (const vertex of places.processors) {
      addTerminatedRelationships(vertex);
      const step = this.stepFor(vertex);
      if (!step) continue;
      this.mocked.add(vertex);
      recording.evaluatePropertiesOf(vertex);
      standIn(vertex, step);
    }
  }

  isReal(component: Plan['services'][number] | ProcessorVertex['processor']): boolean {
    return this.test.real?.some((name) => answersTo(component, name)) ?? false;
  }

  /** A name says more than a type, and a mock wins over `real` where they say as much. */
  private stepFor(vertex: ProcessorVertex): Step | undefined {
    const { processor } = vertex;
    const mocks = Object.entries(this.test.mock ?? {});
    const isRealByName = this.test.real?.some((name) => isNamed(processor, name));
    const [, given] =
      mocks.find(([name]) => isNamed(processor, name)) ??
      mocks.find(([name]) => !isRealByName && isOfType(processor, name)) ??
      [];
    if (given && isSource(vertex)) {
      const saysSomething =
        typeof given === 'function' || listOf(given).some((answer) => Object.keys(answer).length > 0);
      if (saysSomething && mocks.some(([name]) => isNamed(processor, name))) {
        throw new UsageError(`"${vertex.name}" is a source. Give its FlowFiles as "input", with "to: ${vertex.name}".`);
      }
    }
    if (given) return answering(vertex, given);
    if (this.isReal(processor)) return undefined;

    const effect = ownEffect(vertex) ?? (downloads(processor) ? 'reads' : undefined);
    const service = servicesOf(processor).find(
      (each) => (each.definition?.effect || downloads(each)) && !this.isReal(each),
    );
    if (!effect && !service) return undefined;
    const feedsOthers = [...vertex.outputs].some(([name, links]) => links.length > 0 && !isFailure(name));
    if (effect === 'writes' || !feedsOthers) return answering(vertex, {});

    const what = !processor.definition
      ? `is a ${simpleName(processor.spec.type)}, which Headrace lacks`
      : effect
        ? 'touches the outside'
        : `touches the outside through "${service!.label}"`;
    const remedy = processor.definition ? ', or list it under "real"' : '';
    const transform = (): never => {
      throw (this.unanswered = new UsageError(
        `Data reached "${vertex.name}", which ${what}. Say what it answers under "mock"${remedy}.`,
      ));
    };
    return { poll() {}, transform };
  }
}

function answering(vertex: ProcessorVertex, mock: Mock): Step {
  const { scope } = vertex.processor;
  const usual = usualRelationship(vertex, 'success', 'response');
  const routeOf = ({ route }: Answer): string | undefined =>
    route === undefined ? usual : relationshipOf({ vertex, label: vertex.name }, route);

  function give(answer: Answer, flowFile: FlowFile, to: Routes): void {
    if (answer.error !== undefined) throw new Error(answer.error);
    const attributes = Object.entries(answer.attributes ?? {}).map(
      ([name, text]) => [name, scope.compile(text).evaluate(flowFile)] as const,
    );
    const changed = flowFile
      .withContent(bytesOf(answer) ?? flowFile.content)
      .withAttributes(Object.fromEntries(attributes));
    const route = routeOf(answer);
    if (route !== undefined) to[route]!(changed);
  }

  if (typeof mock === 'function')
    return { poll() {}, transform: async (flowFile, to) => give(await mock(capture(flowFile)), flowFile, to) };
  const answers = listOf(mock).map((answer) => ({
    answer: { ...answer, route: routeOf(answer) },
    condition: scope.compile(answer.when ?? 'true'),
    left: answer.times ?? Infinity,
  }));
  return {
    poll() {},
    transform(flowFile, to) {
      const found = answers.find(({ left, condition }) => left > 0 && condition.evaluate(flowFile) === 'true');
      if (found) found.left--;
      give(found?.answer ?? {}, flowFile, to);
    },
  };
}
