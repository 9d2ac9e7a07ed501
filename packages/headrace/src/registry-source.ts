import { flowFromJson, type Flow } from '@headrace/flow';
import { fetchFlow, type FlowCoordinates } from '@headrace/registry-client';
import { ConfigurationError, describeError, redact, Secret, type Place } from '@headrace/sdk';
import type { Host } from './host.ts';

export { parseFlowUrl } from '@headrace/registry-client';

/** Loads a flow from a registry with its versioned groups, using the token in `HEADRACE_REGISTRY_TOKEN`, if any. */
export async function readRegistryFlow(
  source: FlowCoordinates & { readonly place?: Place },
  { environment, tls }: Host,
): Promise<Flow> {
  const { HEADRACE_REGISTRY_TOKEN: token } = environment;
  const snapshot = await fetchFlow(source, { tls, token: token && new Secret(token) }).catch((error: unknown) => {
    throw ConfigurationError.of('unreadable-flow', describeError(error), source.place);
  });
  return flowFromJson(snapshot, redact(source.url));
}
