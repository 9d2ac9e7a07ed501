import { faultAt, type ConfigNode, type Configuration } from '@headrace/config/yaml';
import { ConfigurationError, property, type Place, type Secret } from '@headrace/sdk';
import { dataSize, duration, flag, integer, list, map, text, type Field } from '../fields/index.ts';

type Scalar = StringConstructor | NumberConstructor | BooleanConstructor;

const number: Field<number> = {
  schema: {},
  read: (node, configuration) =>
    configuration.parsed(node, (written) => property.number('').parse(written, {}) as number) ?? 0,
};

const fieldFor = (type: Scalar): Field => (type === Number ? number : type === Boolean ? flag : text);

/** What the configuration holds at one path. Each `as…` throws a `ConfigurationError` if it is missing or of another type. */
export class ConfigurationValue {
  private readonly path: string;
  private readonly node: ConfigNode | undefined;
  private readonly configuration: Configuration;
  private readonly place: Place;

  constructor(path: string, configuration: Configuration, place: Place) {
    this.path = path;
    this.node = configuration.find(path);
    this.configuration = configuration;
    this.place = place;
  }

  isPresent(): boolean {
    return this.node !== undefined;
  }

  /** The value as the fallback's type, or the fallback if there is none. */
  orElse(fallback: string): string;
  orElse(fallback: number): number;
  orElse(fallback: boolean): boolean;
  orElse(fallback: string | number | boolean): unknown {
    return this.node ? this.as(fieldFor(fallback.constructor as Scalar)) : fallback;
  }

  asString(): string {
    return this.as(text);
  }

  asSecret(): Secret {
    return this.configuration.secret(this.present());
  }

  asInt(): number {
    const value = this.as(integer(Number.MIN_SAFE_INTEGER));
    if (!Number.isSafeInteger(value)) throw faultAt(this.present(), 'is too large for a number. Read it as a string.');
    return value;
  }

  asNumber(): number {
    return this.as(number);
  }

  asBoolean(): boolean {
    return this.as(flag);
  }

  /** In the form that operators take. */
  asDuration(): string {
    return this.as(duration);
  }

  asDataSize(): string {
    return this.as(dataSize);
  }

  asList<Type extends Scalar = StringConstructor>(type?: Type): ReturnType<Type>[] {
    return this.as(list(fieldFor(type ?? String))) as ReturnType<Type>[];
  }

  asMap<Type extends Scalar = StringConstructor>(type?: Type): Record<string, ReturnType<Type>> {
    return Object.fromEntries(this.as(map(fieldFor(type ?? String)))) as Record<string, ReturnType<Type>>;
  }

  /** As plain data, of any depth. Secrets in it are `Secret`s. */
  asData(): unknown {
    return this.configuration.data(this.present());
  }

  private as<Value>(field: Field<Value>): Value {
    return field.read(this.present(), this.configuration);
  }

  private present(): ConfigNode {
    if (this.node) return this.node;
    const message = `The configuration has no "${this.path}". Put it in a file, and name that with --config.`;
    throw ConfigurationError.of('missing-property', message, this.place);
  }
}

export interface Configurator {
  /** Takes a path such as `http.port` or `servers[0].host`. */
  findByPath(path: string): ConfigurationValue;
}
