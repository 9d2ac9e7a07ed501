import { Content, reveal, Secret } from '@headrace/sdk';
import type { AccessToken, AccessTokenProvider } from '@headrace/sdk/oauth2';
import type { HttpClient } from '../client/client.ts';
import { describeStatus, isSuccess, jsonOf } from '../client/exchange.ts';
import type { HeaderList } from '../headers.ts';

type Fields = Readonly<Record<string, string | Secret | undefined>>;

export interface TokenSettings {
  readonly url: URL;
  /** Undefined if a refresh token is all that we have. */
  readonly grant: Fields | undefined;
  readonly refreshToken: Secret | undefined;
  /** For every request. */
  readonly fields: Fields;
  readonly headers: HeaderList;
  readonly window: number;
  readonly lifetime: number;
}

export class TokenSource implements AccessTokenProvider {
  private readonly client: HttpClient;
  private readonly settings: TokenSettings;
  private current: AccessToken | undefined;
  private refreshToken: Secret | undefined;
  private renewal: Promise<AccessToken> | undefined;

  constructor(client: HttpClient, settings: TokenSettings) {
    this.client = client;
    this.settings = settings;
    this.refreshToken = settings.refreshToken;
  }

  async token(): Promise<AccessToken> {
    if (this.current && Date.now() < this.current.expiresAt - this.settings.window) return this.current;
    return (this.renewal ??= this.renew().finally(() => (this.renewal = undefined)));
  }

  discard(token: AccessToken): void {
    if (this.current === token) this.current = undefined;
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async renew(): Promise<AccessToken> {
    const { grant } = this.settings;
    try {
      if (this.refreshToken)
        return await this.request({ grant_type: 'refresh_token', refresh_token: this.refreshToken });
    } catch (error) {
      if (!grant) throw error;
      this.refreshToken = undefined;
    }
    return this.request(grant!);
  }

  private async request(grant: Fields): Promise<AccessToken> {
    const { url, fields, headers, lifetime } = this.settings;
    const form = new URLSearchParams();
    for (const [name, value] of Object.entries({ ...grant, ...fields })) if (value) form.set(name, reveal(value));
    const askedAt = Date.now();
    const response = await this.client.send({
      method: 'POST',
      url,
      headers: [...headers, 'Content-Type', 'application/x-www-form-urlencoded', 'Accept', 'application/json'],
      body: Content.from(form.toString()),
    });
    const { access_token: value, refresh_token: refreshToken, expires_in: seconds, error } = jsonOf(response);
    if (!isSuccess(response) || typeof value !== 'string') {
      throw new Error(`No OAuth2 token: ${describeStatus(response)}${typeof error === 'string' ? ` (${error})` : ''}.`);
    }
    if (typeof refreshToken === 'string') this.refreshToken = new Secret(refreshToken);
    const validFor = Number(seconds ?? NaN) * 1000;
    return (this.current = {
      value: new Secret(value),
      expiresAt: askedAt + (Number.isNaN(validFor) ? lifetime : validFor),
    });
  }
}
