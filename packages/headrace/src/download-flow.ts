import { readFlow, type Flow } from '@headrace/flow';
import { ConfigurationError, describeError, redact, Resource } from '@headrace/sdk';

export async function downloadFlow(url: string): Promise<Flow> {
  const origin = redact(url);
  const bytes = await new Resource('url', url).read().catch((error: unknown) => {
    throw ConfigurationError.of('unreadable-flow', `Cannot download the flow: ${describeError(error)}`, {
      file: origin,
    });
  });
  return readFlow(bytes, origin);
}
