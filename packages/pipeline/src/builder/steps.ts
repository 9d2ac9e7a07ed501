import type { Secret } from '@headrace/sdk';
import type { Fields } from '../fields/index.ts';
import type { Operator, Role } from '../operator.ts';
import { processors, sinks, sources } from '../operators/index.ts';
import { stepBuilder, type Settings, type Source, type StepBuilder } from './step-builder.ts';

/** What comes from outside is text, or bytes where it is not UTF-8. */
export type Payload = string | Buffer;

export type ComponentProperties = Readonly<Record<string, string | number | boolean | Secret>>;

type NoFields = Record<never, never>;

const source =
  <F extends Fields>(operator: Operator<F>) =>
  <Element extends Payload = Payload>(settings?: Settings<F, never>): StepBuilder<'source', F, never, Element> =>
    stepBuilder('source', operator, settings);

const sink =
  <F extends Fields>(operator: Operator<F>) =>
  <Element = unknown>(settings?: Settings<F, Element>): StepBuilder<'sink', F, Element, never> =>
    stepBuilder('sink', operator, settings);

/** Any NiFi processor, by its type and its properties. */
const component =
  <R extends Role, Output>(role: R) =>
  <Input = unknown>(type: string, properties?: ComponentProperties): StepBuilder<R, NoFields, Input, Output> =>
    stepBuilder(role, { name: type, fields: {} }, properties);

/** Hides an array or a plain object from being read as settings, item by item. */
const opaque = (elements: object, method: symbol): object =>
  Object.create({ [method]: () => (elements as Record<symbol, () => unknown>)[method]!() }) as object;

/** The elements one by one, or one array, generator or stream of them. With none, `source.collection` has them. */
function collection<Element>(elements: (Iterable<Element> | AsyncIterable<Element>) & object): Source<Element>;
function collection<Element>(...elements: Element[]): Source<Element>;
function collection(...values: unknown[]): Source<unknown> {
  const [only] = values;
  const isWhole = values.length === 1 && typeof only === 'object' && only !== null && !(only instanceof Uint8Array);
  const method = isWhole ? [Symbol.asyncIterator, Symbol.iterator].find((each) => each in only) : undefined;
  const elements = method ? opaque(only as object, method) : opaque(values, Symbol.iterator);
  return stepBuilder('source', sources.collection, values.length > 0 ? { elements } : {});
}

type GenerateFields = Omit<typeof sources.generate.fields, 'generator'>;

export const Sources = {
  collection,
  generate: <Element = number>(
    generator?: (counter: number) => Element | Promise<Element>,
    settings?: Settings<GenerateFields, never>,
  ): StepBuilder<'source', GenerateFields, never, NonNullable<Element>> =>
    stepBuilder('source', sources.generate, { ...settings, generator }),
  stdin: source(sources.stdin),
  file: source(sources.file),
  http: source(sources.http),
  kafka: source(sources.kafka),
  mqtt: source(sources.mqtt),
  network: source(sources.network),
  s3: source(sources.s3),
  component: component<'source', Payload>('source'),
};

export const Processors = {
  countWindow: <Element>(
    count: number,
  ): StepBuilder<'processor', typeof processors.countWindow.fields, Element, Element[]> =>
    stepBuilder('processor', processors.countWindow, { count }),
  timeWindow: <Element>(
    duration: string,
  ): StepBuilder<'processor', typeof processors.timeWindow.fields, Element, Element[]> =>
    stepBuilder('processor', processors.timeWindow, { duration }),
  component: component<'processor', Payload>('processor'),
};

export const Sinks = {
  blackhole: sink(sinks.blackhole),
  stdout: sink(sinks.stdout),
  file: sink(sinks.file),
  http: sink(sinks.http),
  kafka: sink(sinks.kafka),
  mqtt: sink(sinks.mqtt),
  network: sink(sinks.network),
  s3: sink(sinks.s3),
  component: component<'sink', never>('sink'),
};

/** `Sinks.http`, under the name that it has in Java. */
export const HttpSinkConfigBuilder = { builder: Sinks.http };

export const Duration = {
  ofMillis: (count: number): string => `${count} ms`,
  ofSeconds: (count: number): string => `${count} s`,
  ofMinutes: (count: number): string => `${count} min`,
};

export const MemoryUnit = {
  ofBytes: (count: number): string => `${count} B`,
  ofKiloBytes: (count: number): string => `${count} KB`,
  ofMegaBytes: (count: number): string => `${count} MB`,
};
