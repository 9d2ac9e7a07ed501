import { isJsonObject, parseJson, type JsonObject, type JsonValue } from '@headrace/expression/json';
import { Secret } from '@headrace/sdk';
import { Agent, request } from 'undici';
import type { VaultSettings } from './vault-settings.ts';

interface Reply {
  readonly status: number;
  readonly body: JsonValue | undefined;
}

const at = (value: JsonValue | undefined, ...names: string[]): JsonValue | undefined =>
  names.reduce((parent, name) => (isJsonObject(parent) ? parent[name] : undefined), value);

const complaints = ({ body }: Reply): string[] =>
  [at(body, 'errors'), at(body, 'warnings')].flat().filter((text) => typeof text === 'string');

/** Reads secrets from one key/value engine. Redirects are not followed, so the token goes nowhere else. */
export class VaultClient {
  private readonly settings: VaultSettings;
  private readonly dispatcher: Agent;
  private token: Secret | undefined;

  constructor(settings: VaultSettings) {
    const { connectTimeout: timeout, readTimeout } = settings;
    this.settings = settings;
    this.dispatcher = new Agent({
      connect: { ...settings.tls(), timeout },
      headersTimeout: readTimeout,
      bodyTimeout: readTimeout,
    });
  }

  /** Undefined only if the engine has no such secret. */
  async read(name: string): Promise<JsonObject | undefined> {
    const { kvPath, kvVersion } = this.settings;
    if (name.split('/').some((part) => /^\.{0,2}$/.test(part))) return undefined;
    this.token ??= await this.logIn();
    const path = `${kvPath}/${kvVersion === '2' ? 'data/' : ''}${name}`;
    const reply = await this.send(path);
    const data = kvVersion === '2' ? at(reply.body, 'data', 'data') : at(reply.body, 'data');
    if (reply.status === 200 && isJsonObject(data)) return data;
    if (reply.status === 404) await this.checkVersion();
    if (reply.status !== 404 || !isJsonObject(reply.body) || complaints(reply).length > 0)
      throw this.refusal(path, reply);
    return undefined;
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  /** Asked in the wrong version, an engine seems to have no secrets at all. */
  private async checkVersion(): Promise<void> {
    const { kvPath, kvVersion } = this.settings;
    const { status, body } = await this.send(`sys/internal/ui/mounts/${kvPath}`);
    const version = at(body, 'data', 'options', 'version') === '2' ? '2' : '1';
    if (status === 200 && version !== kvVersion)
      throw new Error(`"${kvPath}" is a key/value engine of version ${version}: set vault.kv.version=${version}.`);
  }

  private async logIn(): Promise<Secret> {
    const login = this.settings.login();
    if ('token' in login) return login.token;
    const path = `auth/${login.mount}/login`;
    const reply = await this.send(path, login.body);
    const token = at(reply.body, 'auth', 'client_token');
    if (typeof token !== 'string') throw this.refusal(path, reply);
    return new Secret(token);
  }

  private refusal(path: string, reply: Reply): Error {
    const reason =
      complaints(reply).join(' ').replace(/\s+/g, ' ').trim() || 'that is not the answer of a key/value engine';
    return new Error(`Vault at ${this.settings.uri} answered ${reply.status} for ${path}: ${reason}`);
  }

  private async send(path: string, body?: object): Promise<Reply> {
    const { uri, namespace } = this.settings;
    try {
      const response = await request(`${uri}/v1/${path.split('/').map(encodeURIComponent).join('/')}`, {
        dispatcher: this.dispatcher,
        method: body ? 'POST' : 'GET',
        headers: { 'x-vault-token': this.token?.reveal(), 'x-vault-namespace': namespace, 'x-vault-request': 'true' },
        body: body && JSON.stringify(body),
      });
      const text = await response.body.text();
      const isJson = response.headers['content-type']?.includes('application/json');
      return { status: response.statusCode, body: isJson ? parseJson(text) : undefined };
    } catch (error) {
      throw new Error(`Cannot reach Vault at ${uri}`, { cause: error });
    }
  }
}
