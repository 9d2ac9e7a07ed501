import type { Secret } from '@headrace/sdk';
import type { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { basicCredentials } from '../headers.ts';
import type { HttpRequest, Send } from './exchange.ts';
import { followingRedirects } from './redirects.ts';
import type { TransportSettings } from './transport.ts';

export interface ClientSettings extends TransportSettings {
  readonly followsRedirects?: boolean;
  readonly keepsCookies?: boolean;
  readonly cacheSize?: number | undefined;
  readonly username?: string | undefined;
  readonly password?: Secret | undefined;
  readonly usesDigest?: boolean;
  readonly tokens?: AccessTokenProvider | undefined;
  readonly discardsRefusedTokens?: boolean;
}

export interface HttpClient {
  readonly send: Send;
  readonly close: () => Promise<void>;
}

const authorized = (request: HttpRequest, credentials: string): HttpRequest => ({
  ...request,
  headers: [...request.headers, 'Authorization', credentials],
});

/** Loads only the layers that the settings need, and opens no connection yet. */
export async function createClient(settings: ClientSettings): Promise<HttpClient> {
  const { username, password, tokens, cacheSize } = settings;
  const transport = new (await import('./transport.ts')).Transport(settings);
  let { send } = transport;
  if (username && settings.usesDigest) send = (await import('./digest.ts')).answeringDigests(send, username, password);
  if (cacheSize !== undefined) send = (await import('./revalidation.ts')).revalidating(send, cacheSize);
  if (settings.keepsCookies) send = (await import('./cookies.ts')).keepingCookies(send);
  if (settings.followsRedirects) send = followingRedirects(send);
  if (username && !settings.usesDigest) send = withCredentials(send, basicCredentials(username, password));
  if (tokens) send = withTokens(send, tokens, settings.discardsRefusedTokens ?? false);
  return { send, close: () => transport.close() };
}

const withCredentials =
  (send: Send, credentials: string): Send =>
  (request) =>
    send(authorized(request, credentials));

const withTokens =
  (send: Send, tokens: AccessTokenProvider, discardsRefused: boolean): Send =>
  async (request) => {
    const token = await tokens.token();
    const response = await send(authorized(request, `Bearer ${token.value.reveal()}`));
    if (discardsRefused && response.status === 401) tokens.discard(token);
    return response;
  };
