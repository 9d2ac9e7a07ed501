import { readFlow, type Flow } from '@headrace/flow';
import { ConfigurationError, describeError, redact, type TlsContext } from '@headrace/sdk';
import { Agent, fetch } from 'undici';

const TIMEOUT = 30_000;

async function download(url: string, tls: TlsContext['options'] | undefined): Promise<Buffer> {
  const dispatcher = new Agent({ connect: { ...tls } });
  try {
    const response = await fetch(url, { dispatcher, signal: AbortSignal.timeout(TIMEOUT) });
    if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
    if (/^https:/i.test(url) && !response.url.startsWith('https:')) throw new Error(`${url} redirects to plain HTTP.`);
    return Buffer.from(await response.arrayBuffer());
  } finally {
    await dispatcher.destroy();
  }
}

export async function downloadFlow(url: string, tls?: TlsContext['options']): Promise<Flow> {
  const origin = redact(url);
  const bytes = await download(url, tls).catch((error: unknown) => {
    throw ConfigurationError.of('unreadable-flow', `Cannot download the flow: ${describeError(error)}`, {
      file: origin,
    });
  });
  return readFlow(bytes, origin);
}
