import { Content, FlowFile, type ProcessorContext, type Routes, type Step } from '@headrace/sdk';
import { Inbox } from './inbox.ts';
import type { Message, Sender } from './message.ts';
import { delimiterBytes, type ListenerValues } from './properties.ts';

const FLOWFILES_PER_TURN = 256;

export interface Listening<Relationship extends string> {
  /** Such as `tcp-514`. */
  readonly endpoint: string;
  /** Starts to fill the inbox, and returns the function that stops it. */
  receive(inbox: Inbox): Promise<() => Promise<void>>;
  describe(flowFile: FlowFile, sender: Sender): FlowFile;
  route(flowFile: FlowFile, to: Routes<Relationship>): void;
}

/** Joins the messages of each sender. One with a fault stays alone. */
function* joined(messages: readonly Message[], batchSize: number, delimiter: Buffer): Generator<Message, void> {
  const open = new Map<string, Message[]>();
  const join = (batch: readonly Message[]): Message => ({
    sender: batch[0]!.sender,
    bytes: Buffer.concat(batch.flatMap(({ bytes }) => [delimiter, bytes]).slice(1)),
  });
  for (const message of messages) {
    if (message.fault !== undefined) {
      yield message;
      continue;
    }
    const { address, subject, issuer } = message.sender;
    const key = subject === undefined ? address : `${address}\n${subject}\n${issuer}`;
    const batch = open.get(key) ?? [];
    if (batch.push(message) === 1) open.set(key, batch);
    if (batch.length < batchSize) continue;
    open.delete(key);
    yield join(batch);
  }
  for (const batch of open.values()) yield join(batch);
}

export async function listenerStep<Relationship extends string>(
  values: ListenerValues,
  context: ProcessorContext,
  listening: Listening<Relationship>,
): Promise<Step<Relationship>> {
  const { capacity, batchSize } = values;
  const delimiter = delimiterBytes(values);
  const inbox = new Inbox(context, capacity, listening.endpoint);
  const stop = await listening.receive(inbox);
  return {
    *poll(to) {
      const messages = inbox.take();
      let count = 0;
      for (const { bytes, sender, fault } of batchSize === 1 ? messages : joined(messages, batchSize, delimiter)) {
        if (bytes.length === 0) continue;
        const flowFile = listening.describe(FlowFile.create(Content.fromBytes(bytes, 0, bytes.length)), sender);
        if (fault === undefined) listening.route(flowFile, to);
        else context.park(flowFile, new Error(fault));
        if (++count % FLOWFILES_PER_TURN === 0) yield;
      }
    },
    async close() {
      await stop();
      await inbox.close();
    },
  };
}
