import { hash } from 'node:crypto';
import { property, Secret, type FlowFile, type Values } from '@headrace/sdk';
import { PORT_RANGE } from '../properties.ts';
import type { Session } from './session.ts';

/** After a failed login, others fail at once for this long, so that a batch cannot lock an account. */
const RETRY_AFTER = 1000;
const MOST_IDLE_SESSIONS = 16;

export const loginProperties = {
  host: property.text('Hostname', { required: true, expressions: 'flowfile', description: 'The server.' }),
  port: property.integer('Port', { ...PORT_RANGE, default: '22', expressions: 'flowfile', description: 'Its port.' }),
  username: property.text('Username', { required: true, expressions: 'flowfile', description: 'The account.' }),
  password: property.secret('Password', { expressions: 'flowfile', description: 'Its password.' }),
  connectTimeout: property.duration('Connection Timeout', {
    default: '30 sec',
    description: 'How long connecting and logging in may take.',
  }),
  dataTimeout: property.duration('Data Timeout', {
    default: '30 sec',
    description: 'How long the server may leave every request unanswered.',
  }),
};

export interface Login {
  readonly host: string;
  readonly port: number;
  readonly username: string;
  readonly password: Secret | undefined;
}

export function loginOf(values: Omit<Values<typeof loginProperties>, 'dynamic'>, flowFile?: FlowFile): Login {
  const [host, username] = [values.host(flowFile).trim(), values.username(flowFile)];
  // Clients take an empty host for this machine.
  if (!host || !username) throw new Error(`${host ? 'Username' : 'Hostname'} came out empty.`);
  return { host, port: values.port(flowFile), username, password: values.password?.(flowFile) };
}

export interface Protocol<L extends Login = Login> {
  readonly name: 'sftp' | 'ftp';
  /** How many files to transfer at a time. */
  readonly overlap: number;
  loginFor(flowFile?: FlowFile): L;
  connect(login: L): Promise<Session>;
}

/** An account on a server. It connects when it is first used, and again after a break. */
export class Server {
  readonly login: Login;
  /** Such as `sftp://me@example.org:22`. */
  readonly url: string;
  private readonly protocol: Protocol;
  private opening: Promise<Session> | undefined;
  private opened: Session | undefined;
  private retryAt = Infinity;

  constructor(protocol: Protocol, login: Login) {
    this.protocol = protocol;
    this.login = login;
    this.url = `${protocol.name}://${login.username}@${login.host}:${login.port}`;
  }

  session(): Promise<Session> {
    if (this.opened?.isClosed || performance.now() >= this.retryAt) this.opening = undefined;
    return (this.opening ??= this.open());
  }

  close(): void {
    this.opening?.then((session) => session.close()).catch(() => {});
    this.opening = undefined;
  }

  private async open(): Promise<Session> {
    [this.opened, this.retryAt] = [undefined, Infinity];
    try {
      return (this.opened = await this.protocol.connect(this.login));
    } catch (cause) {
      this.retryAt = performance.now() + RETRY_AFTER;
      throw new Error(`Cannot log in to ${this.url}`, { cause });
    }
  }
}

/** The servers of one processor, whose login may depend on the FlowFile. */
export class Servers {
  readonly protocol: Protocol;
  private readonly byLogin = new Map<string, Server>();

  constructor(protocol: Protocol) {
    this.protocol = protocol;
  }

  for(flowFile?: FlowFile): Server {
    const login = this.protocol.loginFor(flowFile);
    const parts = Object.values(login).map((part: unknown) => (part instanceof Secret ? part.reveal() : part));
    const key = hash('sha256', JSON.stringify(parts));
    const server = this.byLogin.get(key) ?? new Server(this.protocol, login);
    this.byLogin.set(key, server);
    return server;
  }

  /** Call it when nothing is under way. */
  trim(): void {
    if (this.byLogin.size > MOST_IDLE_SESSIONS) this.close();
  }

  close(): void {
    for (const server of this.byLogin.values()) server.close();
  }
}
