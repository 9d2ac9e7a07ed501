import type { Subject, Template } from '@headrace/expression';
import { toJs } from '@headrace/records';
import {
  describeError,
  LOG_LEVELS,
  parseDataSize,
  parseDuration,
  type Logger,
  type ProcessorContext,
} from '@headrace/sdk';
import type { SqlValue } from '@headrace/sdk/pool';
import type { ScriptEnvironment } from '../scripts/environment.ts';
import { ScriptService } from '../scripts/services.ts';
import { JavaList, JavaMap, textsOf } from './collections.ts';
import { ScriptFlowFile } from './session.ts';

export const MILLISECONDS_IN = {
  NANOSECONDS: 1e-6,
  MICROSECONDS: 1e-3,
  MILLISECONDS: 1,
  SECONDS: 1e3,
  MINUTES: 6e4,
  HOURS: 36e5,
  DAYS: 864e5,
};
export const BYTES_IN = { B: 1, KB: 2 ** 10, MB: 2 ** 20, GB: 2 ** 30, TB: 2 ** 40 };

type FindService = (idOrName: string) => object;

function subjectOf(source: object | null | undefined): Subject | undefined {
  if (source == null || source instanceof ScriptFlowFile) return source?.flowFile;
  const texts = new Map(Object.entries(textsOf(source)));
  return { attribute: (name) => texts.get(name), attributeNames: () => texts.keys() };
}

export class PropertyValue {
  readonly value: string | null;
  readonly #template: Template | undefined;
  readonly #findService: FindService;

  constructor(value: string | null, findService: FindService, template?: Template) {
    this.value = value;
    this.#findService = findService;
    this.#template = template;
  }

  /** Against a FlowFile, a map of attributes, or nothing. */
  evaluateAttributeExpressions(source?: object | null): PropertyValue {
    return this.#template ? new PropertyValue(this.#template.evaluate(subjectOf(source)), this.#findService) : this;
  }

  getValue(): string | null {
    return this.value;
  }

  isSet(): boolean {
    return this.value !== null;
  }

  asInteger(): number | null {
    return this.#number(Number.isSafeInteger);
  }

  asLong(): number | null {
    return this.asInteger();
  }

  asDouble(): number | null {
    return this.#number(Number.isFinite);
  }

  asFloat(): number | null {
    return this.asDouble();
  }

  asBoolean(): boolean | null {
    return this.value === null ? null : this.value.trim().toLowerCase() === 'true';
  }

  asTimePeriod(unit = 1): number | null {
    return this.value === null ? null : Math.trunc(parseDuration(this.value) / unit);
  }

  asDataSize(unit = 1): number | null {
    return this.value === null ? null : parseDataSize(this.value) / unit;
  }

  asControllerService(): object | null {
    return this.value === null ? null : this.#findService(this.value);
  }

  toString(): string {
    return String(this.value);
  }

  #number(isValid: (number: number) => boolean): number | null {
    if (this.value === null) return null;
    if (this.value.trim() === '' || !isValid(Number(this.value)))
      throw new Error(`"${this.value}" is not such a number.`);
    return Number(this.value);
  }
}

function serviceApi(service: ScriptService): object {
  return {
    execute: async (sql: string, parameters?: SqlValue[]) => (await service.execute(sql, parameters)).updateCount,
    async rows(sql: string, parameters?: SqlValue[]) {
      const { columns, rows } = await service.execute(sql, parameters);
      return rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));
    },
    getConnection() {
      throw new Error(
        'JavaScript has no JDBC. Use `await pool.rows(sql, values)` or `await pool.execute(sql, values)`.',
      );
    },
    get: async (key: string) => (await service.get(String(key)))?.toString() ?? null,
    put: (key: string, value: string) => service.put(String(key), Buffer.from(value)),
    remove: (key: string) => service.remove(String(key)),
    lookup: async (coordinates: object) => toJs(await service.lookup(coordinates)),
  };
}

function stateManager(environment: ScriptEnvironment): object {
  const setState = (values: object, scope = 'LOCAL'): void => environment.setState(scope, textsOf(values));
  return {
    getState(scope = 'LOCAL') {
      const values = environment.getState(scope);
      const getVersion = (): number => (Object.keys(values).length === 0 ? -1 : 1);
      return {
        get: (key: string) => (Object.hasOwn(values, key) ? values[key] : null),
        toMap: () => new JavaMap(values),
        getVersion,
        version: getVersion(),
      };
    },
    setState,
    replace: (_old: unknown, values: object, scope?: string) => (setState(values, scope), true),
    clear: (scope?: string) => setState({}, scope),
  };
}

/** NiFi's `ProcessContext`. */
export function scriptContext(
  environment: ScriptEnvironment,
  context: ProcessorContext,
): { getProperty(name: string): PropertyValue } {
  const findService: FindService = (idOrName) =>
    serviceApi(new ScriptService(environment.service(idOrName), () => context.transaction));
  const valueOf = (template?: Template): PropertyValue =>
    new PropertyValue(template?.source ?? null, findService, template);
  const state = stateManager(environment);
  const lookup = {
    getControllerServiceIdentifiers: () => new JavaList(context.services.map(({ id }) => id)),
    getControllerServiceName: (id: string) => environment.service(id).name,
    getControllerService: findService,
  };
  const api = {
    name: context.name,
    getName: () => context.name,
    getProperty: (name: string) => valueOf(environment.properties.get(name)),
    getAllProperties: () => new JavaMap([...environment.properties].map(([name, { source }]) => [name, source])),
    newPropertyValue: (text: string) => valueOf(environment.compile(text)),
    stateManager: state,
    getStateManager: () => state,
    controllerServiceLookup: lookup,
    getControllerServiceLookup: () => lookup,
    hasIncomingConnection: () => context.hasInput,
    yield: () => context.rest(),
  };
  return api;
}

const logText = (value: unknown): string => describeError(value ?? String(value));

/** NiFi's `ComponentLog`: each `{}` takes a value, and what is left over, such as an error, is appended. */
export function scriptLog(log: Logger): Record<string, (...values: unknown[]) => unknown> {
  const methods = LOG_LEVELS.flatMap((level) => {
    const write = (message: unknown, ...given: unknown[]): void => {
      if (!log.isEnabled(level)) return;
      const values = given.flat().map(logText);
      const text = logText(message).replace(/\{}/g, (placeholder) => values.shift() ?? placeholder);
      log[level]([text, ...values].join(' '));
    };
    const isEnabled = `is${level[0]!.toUpperCase()}${level.slice(1)}Enabled`;
    return [[level, write] as const, [isEnabled, () => log.isEnabled(level)] as const];
  });
  return Object.fromEntries(methods);
}
