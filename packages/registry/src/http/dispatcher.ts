import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { describeError } from '@headrace/sdk';
import Router from 'find-my-way';
import { LRUCache } from 'lru-cache';
import { ApiError, badRequest, notFound } from '../errors.ts';
import { AccessControl } from '../security/access-control.ts';
import { Authenticator } from '../security/authenticator.ts';
import { rejectCrossSite, rejectForeignHost } from '../security/exposure.ts';
import type { Call, Services } from './call.ts';
import { Reply, type Route } from './route.ts';

const CACHE_SIZE = 256 * 2 ** 20;

/** What is known of one generation of the store. */
interface View {
  readonly generation: number;
  readonly access: AccessControl;
  readonly replies: LRUCache<string, Reply>;
}

type Match = Router.FindResult<Router.HTTPVersion.V1>;

/** Takes a request through the guards and authentication to its route, and sends the reply or the refusal. */
export class Dispatcher {
  readonly #services: Services;
  readonly #authenticator: Authenticator;
  readonly #router = Router({ ignoreTrailingSlash: true, ignoreDuplicateSlashes: true, maxParamLength: 500 });
  #view: View | undefined;

  constructor(services: Services, routes: readonly Route[]) {
    this.#services = services;
    this.#authenticator = new Authenticator(services.settings);
    for (const route of routes) {
      this.#router.on(route.method === 'GET' ? ['GET', 'HEAD'] : route.method, route.path, () => {}, route);
    }
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const start = performance.now();
    const match = this.#router.find(request.method as Router.HTTPMethod, request.url!);
    const route = match?.store as Route | undefined;
    let status = route?.status ?? 200;
    let reply: Reply;
    try {
      if (!match) throw this.#unrouted(request);
      reply = await this.#answer(request, route!, match);
    } catch (error) {
      [status, reply] = this.#refusal(request, error);
      request.resume();
    }
    response.writeHead(status, reply.headers);
    if (Buffer.isBuffer(reply.body)) response.end(reply.body);
    else if (request.method === 'HEAD') response.end();
    else await pipeline(reply.body.chunks, response).catch((error: unknown) => this.#log('warn', request, error));
    this.#services.metrics.observe(route, status, performance.now() - start);
  }

  async #answer(request: IncomingMessage, route: Route, { params, searchParams }: Match): Promise<Reply> {
    const { settings, store, aliases, metrics } = this.#services;
    if (request.url!.includes('%00')) throw badRequest('The URL holds a NUL character.');
    const generation = await store.generation();
    const { access, replies } = this.#view?.generation === generation ? this.#view : await this.#refresh(generation);
    if (!route.public) rejectCrossSite(request);
    if (!access.isSecured) rejectForeignHost(request);
    const caller = await this.#authenticator.callerOf(request, access);

    const key = route.cached && `${request.url} ${caller.identity ?? ''}`;
    const known = key && replies.get(key);
    if (known) return known;
    const call: Call = {
      settings,
      store,
      aliases,
      metrics,
      request,
      params,
      query: searchParams,
      caller,
      access,
      sql: store.sql,
    };
    const reply = Reply.of(await route.handle(call));
    if (key) replies.set(key, reply, { size: key.length + Number(reply.headers['content-length']) });
    return reply;
  }

  async #refresh(generation: number): Promise<View> {
    const access = await AccessControl.load(this.#services.store.sql);
    return (this.#view = { generation, access, replies: new LRUCache({ maxSize: CACHE_SIZE }) });
  }

  #unrouted({ method, url = '' }: IncomingMessage): ApiError {
    const allowed = (['GET', 'POST', 'PUT', 'DELETE'] as const).filter((other) => this.#router.find(other, url));
    if (allowed.length > 0) return new ApiError(405, `This path takes ${allowed.join(' or ')}, not ${method}.`);
    return notFound('There is no such path. /nifi-registry-api/openapi.json lists them all.');
  }

  #refusal(request: IncomingMessage, error: unknown): [number, Reply] {
    if (!(error instanceof ApiError)) {
      this.#log('error', request, error);
      return [500, Reply.text("The registry failed to answer. The cause is in the server's log.")];
    }
    if ([401, 403, 429].includes(error.status)) this.#log('warn', request, error);
    // Maven sends its credentials only when asked for Basic, which on other paths would make browsers prompt.
    const scheme = request.url!.startsWith('/maven/') ? 'Basic' : 'Bearer';
    const challenge = error.status === 401 ? { 'www-authenticate': `${scheme} realm="Headrace Registry"` } : undefined;
    return [error.status, Reply.text(error.message, challenge)];
  }

  #log(level: 'warn' | 'error', { method, url = '', socket }: IncomingMessage, error: unknown): void {
    this.#services.settings.log(
      level,
      `${method} ${url.split('?')[0]} from ${socket.remoteAddress}: ${describeError(error)}`,
    );
  }
}
