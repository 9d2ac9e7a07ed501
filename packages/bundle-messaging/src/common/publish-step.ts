import type { Content, FlowFile, ProcessorContext, Routes, Step } from '@headrace/sdk';
import { Outage } from './sockets.ts';

/** At most this much waits for the broker's answer. */
const WINDOW = { messages: 1000, bytes: 16 * 1024 * 1024 };

export interface Sender<Label> {
  readonly isOpen: boolean;
  /** Resolves once the broker has taken the message. Messages go out in the order of the calls. */
  send(label: Label, body: Content): Promise<void>;
  close(): Promise<void>;
}

export interface Publisher<Label> {
  connect(): Promise<Sender<Label>>;
  /** What all messages of a FlowFile share: destination and headers. */
  labelOf(flowFile: FlowFile): Label;
  readonly parts?: Parts | undefined;
  /** Otherwise an outage sends FlowFiles to `failure`, if that leads anywhere. */
  readonly outageRollsBack?: boolean;
}

/** For FlowFiles of many messages. */
export interface Parts {
  /** Counts the messages of a failed FlowFile that were delivered, so that a retry goes on from there. */
  readonly progressAttribute: string;
  of(flowFile: FlowFile): Iterable<Content> | Promise<Iterable<Content>>;
}

interface Outcome {
  readonly flowFile: FlowFile;
  failedAt: number;
  error?: unknown;
}

type Relationship = 'success' | 'failure';

/** A sink that routes a FlowFile only when the broker has answered for all of its messages. */
export class PublishStep<Label> implements Step<Relationship> {
  private readonly publisher: Publisher<Label>;
  private readonly context: ProcessorContext;
  private sender: Sender<Label> | undefined;
  private isSending = false;

  constructor(publisher: Publisher<Label>, context: ProcessorContext) {
    this.publisher = publisher;
    this.context = context;
  }

  async batch(flowFiles: readonly FlowFile[], to: Routes<Relationship>): Promise<void> {
    const { signal } = this.context.transaction;
    const outcomes = flowFiles.map((flowFile): Outcome => ({ flowFile, failedAt: Infinity }));
    this.isSending = true;
    try {
      await this.sendAll(this.sender?.isOpen ? this.sender : await this.connect(signal), outcomes, signal);
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      for (const outcome of outcomes) outcome.error = error;
    }
    signal.throwIfAborted();
    this.isSending = false;
    for (const outcome of outcomes) this.route(outcome, to);
  }

  /** A connection that kept a transaction waiting until it was given up is not used again. */
  reset(): void {
    if (this.isSending) void this.close();
    this.isSending = false;
  }

  async close(): Promise<void> {
    const { sender } = this;
    this.sender = undefined;
    await sender?.close();
  }

  private async connect(signal: AbortSignal): Promise<Sender<Label>> {
    const sender = await this.publisher.connect().catch((error: Error) => {
      throw new Outage(error.message, { cause: error });
    });
    if (signal.aborted) await sender.close();
    signal.throwIfAborted();
    return (this.sender = sender);
  }

  private async sendAll(sender: Sender<Label>, outcomes: readonly Outcome[], signal: AbortSignal): Promise<void> {
    const { parts } = this.publisher;
    const pending: Promise<void>[] = [];
    let bytes = 0;
    for (const outcome of outcomes) {
      const { flowFile } = outcome;
      const delivered = (parts && Number(flowFile.attribute(parts.progressAttribute))) || 0;
      const fail = (at: number, error: unknown): void => {
        if (at < outcome.failedAt) [outcome.failedAt, outcome.error] = [at, error];
      };
      let count = 0;
      try {
        const label = this.publisher.labelOf(flowFile);
        for (const body of parts ? await parts.of(flowFile) : [flowFile.content]) {
          const index = count;
          if (index >= delivered) {
            pending.push(sender.send(label, body).catch((error: unknown) => fail(index, error)));
            bytes += body.size;
          }
          count++;
          if (pending.length < WINDOW.messages && bytes < WINDOW.bytes) continue;
          await Promise.all(pending.splice(0));
          bytes = 0;
          if (signal.aborted) return;
          this.context.progress();
          if (outcome.error !== undefined) break;
        }
      } catch (error) {
        fail(Math.max(count, delivered), error);
      }
    }
    await Promise.all(pending);
  }

  private route({ flowFile, failedAt, error }: Outcome, to: Routes<Relationship>): void {
    const { parts, outageRollsBack } = this.publisher;
    if (error === undefined)
      return to.success(parts ? flowFile.withoutAttributes([parts.progressAttribute]) : flowFile);
    if (error instanceof Outage && (outageRollsBack || !this.context.isConnected('failure'))) throw error;
    const failed =
      parts && failedAt < Infinity ? flowFile.withAttributes({ [parts.progressAttribute]: failedAt }) : flowFile;
    if (this.context.loopsBack('failure')) to.failure.penalized(failed, error);
    else to.failure(failed, error);
  }
}
