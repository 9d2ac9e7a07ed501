import {
  andThen,
  batchesOf,
  RecordBatch,
  RecordOutput,
  Schema,
  type Awaitable,
  type RecordFormat,
} from '@headrace/records';
import { errorCode, FlowFile, type AttributeValue, type ProcessorContext } from '@headrace/sdk';
import type { MessageCursor } from '../client/message-cursor.ts';
import type { ConsumeValues } from './consume-properties.ts';
import { envelopeFor } from './envelopes.ts';
import type { MessageAttributes } from './message-attributes.ts';
import { OpenBundles, type ConsumeRoutes, type Packer } from './packer.ts';

const NO_RECORDS = new RecordBatch(new Schema([]), [], 0);
const LARGEST_BUNDLE = 32 * 1024 * 1024;

interface Message {
  readonly flowFile: FlowFile;
  readonly offset: number;
  readonly timestamp: number;
  readonly batches: readonly RecordBatch[];
}

interface Bundle {
  readonly format: RecordFormat;
  readonly attributes: Record<string, AttributeValue>;
  readonly messages: Message[];
  size: number;
}

export function recordPacker(
  values: ConsumeValues,
  attributes: MessageAttributes,
  context: ProcessorContext,
  to: ConsumeRoutes,
): Packer {
  const { maxPollRecords } = values.client.settings;
  const open = new OpenBundles<Bundle>();
  const newContent = context.newContent.bind(context);

  function write(format: RecordFormat, messages: readonly Message[]): RecordOutput {
    const output = new RecordOutput(format, newContent, NO_RECORDS.schema);
    for (const { batches } of messages) for (const batch of batches) output.write(batch);
    output.finish();
    return output;
  }

  function fitsWriter(format: RecordFormat, message: Message): boolean {
    try {
      write(format, [message]);
      return true;
    } catch (error) {
      to['parse failure'](message.flowFile, error);
      return false;
    }
  }

  /** Nothing is written before this, so a message that does not fit the writer leaves no trace in the others' FlowFile. */
  function route({ format, attributes, messages: all }: Bundle): void {
    let messages = all;
    let output: RecordOutput;
    try {
      output = write(format, messages);
    } catch {
      messages = all.filter((message) => fitsWriter(format, message));
      if (messages.length === 0) return;
      output = write(format, messages);
    }
    const flowFile = FlowFile.create(undefined, {
      ...attributes,
      'kafka.count': output.count,
      'kafka.offset': messages[0]!.offset,
      'kafka.max.offset': messages.at(-1)!.offset,
      'kafka.timestamp': messages.reduce((first, { timestamp }) => Math.min(first, timestamp), Infinity),
    });
    to.success(output.attachTo(flowFile));
  }

  function read(message: MessageCursor, flowFile: FlowFile): Awaitable<RecordBatch[]> {
    return andThen(envelopeFor(values, attributes, message, flowFile), (envelope) => {
      if (flowFile.size === 0) return values.output === 'USE_WRAPPER' ? [envelope(NO_RECORDS)] : [];
      return andThen(values.reader!.open(flowFile, { newContent }), (reader) =>
        Array.from(batchesOf(reader), envelope),
      );
    });
  }

  function collect(message: MessageCursor, flowFile: FlowFile, batches: RecordBatch[], format: RecordFormat): void {
    if (batches.length === 0) return;
    const bundles = open.of(message);
    const kind = attributes.kindOf(message) + (format.schema ?? batches[0]!.schema).key;
    let bundle = bundles.get(kind);
    if (!bundle)
      bundles.set(kind, (bundle = { format, attributes: attributes.sharedWith(message), messages: [], size: 0 }));
    bundle.messages.push({ flowFile, batches, offset: message.offset, timestamp: message.timestamp });
    bundle.size += flowFile.size;
    if (bundle.messages.length < maxPollRecords && bundle.size < LARGEST_BUNDLE) return;
    bundles.delete(kind);
    route(bundle);
  }

  /** A schema registry that is down is no fault of the message, which is read again. */
  function fail(flowFile: FlowFile, error: unknown): void {
    if (errorCode(error) === 'retryable') throw error;
    to['parse failure'](flowFile, error);
  }

  return {
    add(message) {
      const flowFile = attributes.flowFileOf(message);
      let parsed: Awaitable<[RecordBatch[], RecordFormat]>;
      try {
        parsed = andThen(read(message, flowFile), (batches) =>
          andThen(values.writer!.prepare(flowFile), (format) => [batches, format] as [RecordBatch[], RecordFormat]),
        );
      } catch (error) {
        return fail(flowFile, error);
      }
      if (!(parsed instanceof Promise)) return collect(message, flowFile, ...parsed);
      return parsed.then(
        (result) => collect(message, flowFile, ...result),
        (error: unknown) => fail(flowFile, error),
      );
    },
    finish: () => open.all().forEach(route),
  };
}
