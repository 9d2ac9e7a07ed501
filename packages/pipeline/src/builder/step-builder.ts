import type { ExceptionHandler } from '@headrace/bundle-pipeline/elements';
import type { ArgumentsOf, Fields } from '../fields/index.ts';
import type { Role } from '../operator.ts';

type Written = Record<string, unknown>;

type Arguments<F extends Fields[string], Element> = F extends { isCode: true }
  ? [(element: Element) => unknown]
  : ArgumentsOf<F>;

/** What the configuration's `source.TYPE` or `sink.TYPE` holds need not be given here. */
export type Settings<F extends Fields, Element> = { readonly [Key in keyof F]?: Arguments<F[Key], Element>[0] };

/** Builds a group of settings, such as an HTTP client's. */
export type SettingsBuilder<F extends Fields> = {
  [Key in keyof F & string as `with${Capitalize<Key>}`]: (...values: ArgumentsOf<F[Key]>) => SettingsBuilder<F>;
};

/** A source, a processor or a sink, as a definition would hold it. */
export interface StepDefinition<R extends Role, Input, Output> {
  readonly role: R;
  readonly written: Written;
  /** Never set: it carries the elements' types for the type checker. */
  readonly types?: (input: Input) => Output;
}

export type Source<Element> = StepDefinition<'source', never, Element>;
export type Processor<Input, Output> = StepDefinition<'processor', Input, Output>;
export type Sink<Element> = StepDefinition<'sink', Element, never>;

/** It has a `with…` method for each setting. */
export type StepBuilder<R extends Role, F extends Fields, Input, Output> = StepDefinition<R, Input, Output> & {
  withName(name: string): StepBuilder<R, F, Input, Output>;
  /** Takes the elements that fail at this step. */
  withExceptionHandler(handler: ExceptionHandler<Input>): StepBuilder<R, F, Input, Output>;
  /** Where a relationship of a NiFi processor leads: `next`, `drop`, `fail` or a named sink. */
  withRoute(relationship: string, target: string): StepBuilder<R, F, Input, Output>;
} & {
  [Key in keyof F & string as `with${Capitalize<Key>}`]: (
    ...values: Arguments<F[Key], Input>
  ) => StepBuilder<R, F, Input, Output>;
} & {
  [Key in keyof F & string as F[Key] extends { fields: Fields } ? `with${Capitalize<Key>}Builder` : never]: (
    build: (builder: SettingsBuilder<NonNullable<F[Key]['fields']>>) => unknown,
  ) => StepBuilder<R, F, Input, Output>;
};

function addSetters(builder: Written, fields: Fields, settings: Written): Written {
  for (const [key, field] of Object.entries(fields)) {
    const method = `with${key[0]!.toUpperCase()}${key.slice(1)}`;
    builder[method] = (...values: unknown[]) => {
      settings[key] = field.join ? field.join(values) : values[0];
      return builder;
    };
    if (!field.fields) continue;
    builder[`${method}Builder`] = (build: (inner: Written) => unknown) => {
      build(addSetters({}, field.fields!, (settings[key] = { ...(settings[key] as object) })));
      return builder;
    };
  }
  return builder;
}

export function stepBuilder<R extends Role, F extends Fields, Input, Output>(
  role: R,
  { name: type, fields }: { readonly name: string; readonly fields: F },
  given: object = {},
): StepBuilder<R, F, Input, Output> {
  const settings = { ...given };
  const written: Written = { [type]: settings };
  const set = (more: Written): Written => (Object.assign(written, more), builder);
  const builder: Written = {
    role,
    written,
    withName: (name: string) => set({ name }),
    withExceptionHandler: (handler: unknown) => set({ onError: { handler } }),
    withRoute: (relationship: string, target: string) =>
      set({ routes: { ...(written.routes as object), [relationship]: target } }),
  };
  return addSetters(builder, fields, settings) as StepBuilder<R, F, Input, Output>;
}
