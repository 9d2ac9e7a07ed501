import { getMember, isJsonContainer, type JsonObject } from '@headrace/expression/json';
import type { ParameterProvider } from '../define.ts';
import type { Logger } from '../logger.ts';
import { property } from '../properties/property.ts';
import { Secret } from '../secret.ts';

export const defaultSecretProperty = property.text('default-secret-name', {
  formerly: 'Default Secret Name',
  description: "The secret for parameters that their context's secret lacks.",
});

/** Declare it as the provider's `dynamic`. */
export const secretMappingProperty = property.text('A parameter context', {
  description: "The name of the context's secret, where it is not the context's own name.",
});

export interface SecretMapping {
  readonly defaultSecret: string | undefined;
  readonly dynamic: ReadonlyMap<string, string>;
}

/**
 * A provider over a store that has a secret for each parameter context, with a key for each parameter.
 * `read` is asked once for each secret, and gives undefined only if the store has none of that name.
 */
export function secretProvider(
  { defaultSecret, dynamic: mapping }: SecretMapping,
  log: Logger,
  read: (name: string) => Promise<JsonObject | undefined>,
): ParameterProvider {
  const secrets = new Map<string, Promise<JsonObject | undefined>>();
  const configured = new Set([defaultSecret, ...mapping.values()]);

  async function load(name: string): Promise<JsonObject | undefined> {
    const secret = await read(name);
    if (!secret && configured.has(name)) log.warn(`There is no secret "${name}".`);
    return secret;
  }

  return {
    async get(context, parameter) {
      for (const name of [mapping.get(context) ?? context, defaultSecret]) {
        if (!name) continue;
        if (!secrets.has(name)) secrets.set(name, load(name));
        const value = getMember((await secrets.get(name)) ?? {}, parameter);
        if (value == null) continue;
        if (isJsonContainer(value))
          throw new Error(`in the secret "${name}" it is a list or an object. Store it as text.`);
        return new Secret(String(value));
      }
      return undefined;
    },
  };
}
