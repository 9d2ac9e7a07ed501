import { parameterReferences } from '@headrace/expression';
import { allGroups, type Flow, type Group, type Parameter } from '@headrace/flow';
import { describeError, didYouMean, reveal, Secret, type Problem } from '@headrace/sdk';
import type { ParameterValue, PlanOptions } from '../options.ts';

export interface ResolvedParameter {
  /** Empty for groups that have no parameter context. */
  readonly context: string;
  readonly name: string;
  readonly value: string | Secret | null;
  readonly sensitive: boolean;
  /** Where the value came from, in words. */
  readonly origin: string;
}

/** By context, then by name. */
export type Parameters = ReadonlyMap<string, ReadonlyMap<string, ResolvedParameter>>;

type Found = readonly [value: string | Secret, origin: string];

interface Declared extends Parameter {
  /** The context that declares it, which may be an inherited one. */
  readonly owner: string;
}

/** Set by every shell, so finding one says nothing about what the user wants. */
const SHELL_VARIABLES =
  /^(_|USER|USERNAME|USERPROFILE|USERDOMAIN|LOGNAME|HOME|PATH|PWD|OLDPWD|SHELL|SHLVL|TERM|LANG|LANGUAGE|LC_\w+|HOST|HOSTNAME|NAME|MAIL|EDITOR|PAGER|DISPLAY|TZ|TMP|TEMP|TMPDIR|OS|COMPUTERNAME|UID|GROUP|LINES|COLUMNS)$/i;

export async function resolveParameters(flow: Flow, options: PlanOptions, problems: Problem[]): Promise<Parameters> {
  const used = referencesByContext(flow, options);
  const resolved = new Map<string, Map<string, ResolvedParameter>>();
  const failedProviders = new Set<string>();

  async function fromProviders(contexts: readonly string[], name: string): Promise<Found | undefined> {
    for (const { name: providerName, provider } of options.providers ?? []) {
      if (failedProviders.has(providerName)) continue;
      try {
        for (const context of contexts) {
          const value = await provider.get(context, name);
          if (value !== undefined) return [value, `provider ${providerName}`];
        }
      } catch (error) {
        failedProviders.add(providerName);
        const message = `Could not read the parameter "${name}": ${describeError(error)}`;
        problems.push({ severity: 'error', code: 'invalid-configuration', component: providerName, message });
      }
    }
    return undefined;
  }

  async function resolveOne(
    context: string,
    name: string,
    declared?: Declared,
  ): Promise<ResolvedParameter | undefined> {
    const contexts = [...new Set([context, declared?.owner ?? context])];
    const variable = fromEnvironment(options.environment ?? {}, contexts, name);
    const isAmbient = variable?.[1] === `environment variable ${name}` && SHELL_VARIABLES.test(name);
    const found =
      fromList(options.parameters, contexts, name, '-p') ??
      (isAmbient ? undefined : variable) ??
      (await fromProviders(contexts, name)) ??
      fromList(options.fileParameters, contexts, name, 'properties file') ??
      (declared?.value == null ? variable : ([declared.value, 'flow'] as const));
    if (!found && !declared && !options.withoutProviders) return undefined;
    const [value = null, origin = 'unset'] = found ?? [];
    const sensitive =
      declared?.sensitive === true || value instanceof Secret || (!found && options.withoutProviders === true);
    return {
      context,
      name,
      sensitive,
      origin,
      value: sensitive && typeof value === 'string' ? new Secret(value) : value,
    };
  }

  for (const [context, references] of used) {
    const declared = declaredIn(flow, context);
    const values = new Map<string, ResolvedParameter>();
    for (const name of new Set([...declared.keys(), ...references])) {
      const parameter = await resolveOne(context, name, declared.get(name));
      if (parameter) values.set(name, parameter);
    }
    resolved.set(context, new Map([...values].map(([name, parameter]) => [name, followAlias(parameter, values)])));
  }
  problems.push(...unusedValues(flow, options, used, resolved));
  return resolved;
}

/** A parameter that is referred to can be given a value even if no context declares it, as in XML templates. */
function referencesByContext(flow: Flow, { overrides = [], services = [] }: PlanOptions): Map<string, Set<string>> {
  const references = new Map<string, Set<string>>();
  const textsOf = (group: Group): unknown[] =>
    [...group.processors, ...group.services, ...(group === flow.root ? services : [])].flatMap((component) => [
      ...Object.values(component.properties),
      ...overrides.flatMap((override) =>
        [component.id, component.name].includes(override.component) ? override.value : [],
      ),
    ]);
  for (const group of allGroups(flow.root)) {
    const context = group.parameterContext ?? '';
    const names = references.get(context) ?? new Set();
    references.set(context, names);
    for (const text of textsOf(group)) {
      if (typeof text === 'string' && text.includes('#{'))
        for (const name of parameterReferences(text)) names.add(name);
    }
  }
  return references;
}

function declaredIn(flow: Flow, context: string, seen = new Set<string>()): Map<string, Declared> {
  const definition = flow.parameterContexts.find(({ name }) => name === context);
  if (!definition || seen.has(context)) return new Map();
  seen.add(context);
  const declared = new Map(
    definition.parameters.map((parameter) => [parameter.name, { ...parameter, owner: context }]),
  );
  for (const inherited of definition.inherits) {
    for (const [name, parameter] of declaredIn(flow, inherited, seen))
      if (!declared.has(name)) declared.set(name, parameter);
  }
  return declared;
}

/** One that names the context wins over one that does not; otherwise the last wins. */
function fromList(
  list: readonly ParameterValue[] | undefined,
  contexts: readonly string[],
  name: string,
  origin: string,
): Found | undefined {
  const named = list?.filter((entry) => entry.name === name) ?? [];
  const entry =
    [...contexts, undefined].map((context) => named.findLast((entry) => entry.context === context)).find(Boolean) ??
    (contexts[0] === '' ? named.at(-1) : undefined);
  return entry && [entry.value, entry.place ? `${entry.place.file}:${entry.place.line}` : origin];
}

function fromEnvironment(
  environment: NonNullable<PlanOptions['environment']>,
  contexts: readonly string[],
  name: string,
): Found | undefined {
  const key = [...contexts.map((context) => `${context}:${name}`), name].find(
    (key) => typeof environment[key] === 'string',
  );
  return key === undefined ? undefined : [environment[key]!, `environment variable ${key}`];
}

/** A value that is wholly `#{other}` stands for that parameter, for one hop. */
function followAlias(parameter: ResolvedParameter, all: ReadonlyMap<string, ResolvedParameter>): ResolvedParameter {
  const alias = /^#\{'?([^{}']+)'?\}$/.exec(reveal(parameter.value ?? ''))?.[1];
  const target = alias === undefined ? undefined : all.get(alias);
  return target?.sensitive === parameter.sensitive ? { ...parameter, value: target.value } : parameter;
}

/** A near miss is an error, since the flow would run with a value that the user meant to replace. */
function unusedValues(
  flow: Flow,
  options: PlanOptions,
  used: Map<string, Set<string>>,
  resolved: Parameters,
): Problem[] {
  const given = [...(options.parameters ?? []), ...(options.fileParameters ?? [])];
  const contexts = [...new Set([...flow.parameterContexts.map(({ name }) => name), ...used.keys()])].filter(Boolean);
  const namesIn = (context: string): string[] => [
    ...declaredIn(flow, context).keys(),
    ...(used.get(context) ?? []),
    ...(resolved.get(context)?.keys() ?? []),
  ];
  return given.flatMap(({ context, name, place }): Problem[] => {
    const known = [...(context === undefined ? contexts : [context]), ''].flatMap(namesIn);
    if (known.includes(name)) return [];
    const isContextKnown = context === undefined || contexts.includes(context);
    const unset = known.filter((candidate) => !given.some((entry) => entry.name === candidate));
    const hint = isContextKnown ? didYouMean(name, unset) : didYouMean(context, contexts);
    const what = isContextKnown
      ? `parameter "${name}"${context ? ` in "${context}"` : ''}`
      : `parameter context "${context}"`;
    const message = `The flow has no ${what}.${hint || ' Its value is not used.'}`;
    return [{ file: flow.origin, ...place, severity: hint ? 'error' : 'warning', code: 'unknown-parameter', message }];
  });
}
