import { defineProcessor, FlowFile, type ComponentDefinition, type ProcessorContext } from 'headrace';

/**
 * Where a flow stops to ask the test what to do.
 * - `feed`: the feeder wants FlowFiles.
 * - `arrive`: messages have reached the probe.
 * - `deliver`, `acknowledge`: the commit has reached that phase.
 */
export type Moment = 'feed' | 'arrive' | 'deliver' | 'acknowledge';

export type Fault = 'exception' | 'failure port';

export interface Answer {
  readonly fault?: Fault;
  readonly feed?: readonly { readonly message: string; readonly content: string }[];
}

export type Ask = (moment: Moment, messages: readonly string[]) => Promise<Answer>;

export const messagesNamed = (batch: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `message-${batch}-${String(index).padStart(3, '0')}`);

const messagesIn = ({ content }: FlowFile): string[] => content.text().match(/message-[a-z]+-\d{3}/g) ?? [];

/** A source that the test feeds, and a last step that reports what reaches it. */
export function probes(ask: Ask): ComponentDefinition[] {
  /** The messages of the current transaction, which are reported when it commits. */
  const reportedAt = (phase: 'deliver' | 'acknowledge', context: ProcessorContext): string[] =>
    context.transaction.local(context, () => {
      const messages: string[] = [];
      const commit = async (): Promise<void> => {
        if ((await ask(phase, messages)).fault) throw new Error('The test fails this commit.');
      };
      context.transaction.enlist({ phase, commit });
      return messages;
    });

  const feeder = defineProcessor({
    type: 'delivery.Feeder',
    summary: 'Reads what the test offers.',
    input: 'forbidden',
    properties: {},
    relationships: ['success'],
    create: (_, context) => ({
      async poll(to) {
        for (const { message, content } of (await ask('feed', [])).feed ?? []) {
          reportedAt('acknowledge', context).push(message);
          to.success(FlowFile.create(content, { filename: message, message }));
        }
      },
    }),
  });

  const probe = defineProcessor({
    type: 'delivery.Probe',
    summary: 'Reports what reaches it, and fails when the test says so.',
    properties: {},
    relationships: ['failure'],
    create: (_, context) => ({
      async batch(flowFiles, to) {
        const messages = flowFiles.flatMap(messagesIn);
        const { fault } = await ask('arrive', messages);
        if (fault === 'exception') throw new Error('The test fails this step.');
        if (fault === 'failure port') for (const flowFile of flowFiles) to.failure(flowFile);
        else reportedAt('deliver', context).push(...messages);
      },
    }),
  });
  return [feeder, probe];
}
