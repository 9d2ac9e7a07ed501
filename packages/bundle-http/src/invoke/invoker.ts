import { describeError, FlowFile, type ProcessorContext, type State } from '@headrace/sdk';
import type { HttpClient } from '../client/client.ts';
import { describeStatus, isSuccess } from '../client/exchange.ts';
import { conditionsFor, type HeaderList } from '../headers.ts';
import { routeAnswer, routeFailure, type Answer, type InvokeRoutes } from './outcome.ts';
import { mayStart, turnOf, type Turn } from './overlap.ts';
import type { InvokeValues } from './properties.ts';
import { RequestBuilder, takesBody } from './request.ts';

interface Call extends Turn {
  readonly flowFile: FlowFile;
  readonly outcome: Promise<Answer | { readonly error: unknown }>;
}

/** InvokeHTTP at work. Requests overlap where they may, and their FlowFiles always leave in order. */
export class Invoker {
  private readonly values: InvokeValues;
  private readonly context: ProcessorContext;
  private readonly client: HttpClient;
  private readonly state: State | undefined;
  private readonly requests: RequestBuilder;
  private readonly keep: number;

  constructor(values: InvokeValues, context: ProcessorContext, client: HttpClient, state: State | undefined) {
    this.values = values;
    this.context = context;
    this.client = client;
    this.state = state;
    this.requests = new RequestBuilder(values);
    const needsAll = context.isConnected('Response') && (values.alwaysResponds || !values.bodyAttribute);
    this.keep = values.ignoresBody ? 0 : needsAll ? Infinity : values.bodyAttributeSize;
  }

  async *batch(flowFiles: readonly FlowFile[], to: InvokeRoutes): AsyncGenerator<void, void> {
    const running: Call[] = [];
    for (let next = 0; next < flowFiles.length || running.length > 0;) {
      for (; next < flowFiles.length; next++) {
        const flowFile = flowFiles[next]!;
        const turn = turnOf(this.values, flowFile);
        if (!mayStart(this.values, turn, running)) break;
        const outcome = this.attempt(flowFile);
        running.push({ isRead: turn.isRead, client: turn.client, flowFile, outcome });
      }
      const { flowFile, outcome } = running.shift()!;
      const succeeded = this.route(flowFile, await outcome, to);
      yield;
      // A second yield moves the failure on at once, so that a failure port stops the requests that would follow.
      if (!succeeded) yield;
    }
  }

  async transform(flowFile: FlowFile, to: InvokeRoutes): Promise<void> {
    this.route(flowFile, await this.attempt(flowFile), to);
  }

  async poll(to: InvokeRoutes): Promise<void> {
    const { values, context, state } = this;
    if (takesBody(values.method())) return context.rest();
    const flowFile = values.bodyAttribute && FlowFile.create();
    const answer = await this.call(flowFile, JSON.parse(state?.get('conditions') ?? '[]') as HeaderList).catch(
      (error: unknown) => (flowFile ? routeFailure(flowFile, error, to) : this.pollFailed(error)),
    );
    if (!answer) return context.rest();
    const { response } = answer;
    if (state && (response.status === 304 || response.status === 204)) return context.rest();
    if (isSuccess(response)) state?.set('conditions', JSON.stringify(conditionsFor(response.headers)));
    else if (flowFile || values.alwaysResponds) context.rest();
    else return this.pollFailed(new Error(`${describeStatus(response)}.`));
    routeAnswer(values, flowFile, answer, to);
  }

  /** No FlowFile can carry this failure. A single run must not pass for a success, and a service goes on. */
  private pollFailed(error: unknown): void {
    if (this.context.mode !== 'continuous') throw error;
    this.context.log.error(describeError(error));
    this.context.rest();
  }

  private attempt(flowFile: FlowFile): Call['outcome'] {
    return this.call(flowFile).catch((error: unknown) => ({ error }));
  }

  private async call(flowFile: FlowFile | undefined, conditions?: HeaderList): Promise<Answer> {
    const [method, url] = [this.values.method(flowFile), this.values.url(flowFile)];
    const built = this.requests.build(method, url.parsed, flowFile, this.context.transaction, this.keep);
    const request = built instanceof Promise ? await built : built;
    const startedAt = Date.now();
    const response = await this.client.send(
      conditions ? { ...request, headers: [...request.headers, ...conditions] } : request,
    );
    return { method, url, response, milliseconds: Date.now() - startedAt };
  }

  private route(flowFile: FlowFile, outcome: Awaited<Call['outcome']>, to: InvokeRoutes): boolean {
    this.context.transaction.signal.throwIfAborted();
    this.context.progress();
    try {
      if ('error' in outcome) throw outcome.error;
      routeAnswer(this.values, flowFile, outcome, to);
      return isSuccess(outcome.response);
    } catch (error) {
      routeFailure(flowFile, error, to);
      return false;
    }
  }
}
