import type { Secret } from '../secret.ts';
import { serviceType } from '../services/service-type.ts';

export interface AccessToken {
  readonly value: Secret;
  /** In epoch milliseconds. */
  readonly expiresAt: number;
}

export interface AccessTokenProvider {
  /** A token that has not expired. It is cached, and callers that ask at the same time share one request. */
  token(): Promise<AccessToken>;
  /** A server refused this token, so the next call of `token` gets a new one. */
  discard(token: AccessToken): void;
}

/** What an "OAuth2 Access Token Provider" property asks for. */
export const AccessTokenProvider = serviceType<AccessTokenProvider>('OAuth2AccessTokenProvider');
