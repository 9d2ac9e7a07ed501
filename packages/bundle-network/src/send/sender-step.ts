import { CHUNK_SIZE, type Content, type FlowFile, type Routes, type Step } from '@headrace/sdk';

export interface Sender {
  /** The most messages for one call of `send`. */
  readonly groupSize: number;
  /** Resolves once the system has taken them all. */
  send(messages: readonly Content[]): Promise<void>;
  close(): Promise<void> | void;
}

export interface Outgoing {
  readonly flowFile: FlowFile;
  readonly message: Content;
}

/**
 * Sends small messages in groups. `prepare` gives nothing for a FlowFile that it has routed itself, and throws for one
 * that fails.
 */
export function senderStep<Relationship extends string>(
  sender: Sender,
  prepare: (flowFile: FlowFile, to: Routes<Relationship>) => Outgoing | Promise<Outgoing> | undefined,
): Step<Relationship | 'success' | 'failure'> {
  return {
    async *batch(flowFiles, to) {
      let group: Outgoing[] = [];
      let size = 0;
      /** After one failure the rest of the batch is not tried, as each try could take the whole timeout. */
      let failure: unknown;

      async function send(): Promise<void> {
        if (!failure)
          await sender.send(group.map(({ message }) => message)).catch((error: unknown) => (failure = error));
        for (const { flowFile } of group) {
          if (failure) to.failure.penalized(flowFile, failure);
          else to.success(flowFile);
        }
        [group, size] = [[], 0];
      }

      for (const flowFile of flowFiles) {
        try {
          const prepared = prepare(flowFile, to);
          const outgoing = prepared instanceof Promise ? await prepared : prepared;
          if (!outgoing) continue;
          size += outgoing.message.size;
          group.push(outgoing);
        } catch (error) {
          to.failure.penalized(flowFile, error);
        }
        if (size < CHUNK_SIZE && group.length < sender.groupSize) continue;
        await send();
        yield;
      }
      if (group.length > 0) await send();
    },
    close: () => sender.close(),
  };
}
