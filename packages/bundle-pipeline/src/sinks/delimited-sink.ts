import type { Content, ContentWriter, FlowFile, ProcessorContext, Routes } from '@headrace/sdk';
import { elementsOf, formatElement, holdsValues, sender, type AnyFunction, type PackStep } from '../elements/index.ts';
import { failElement } from '../failures.ts';

export interface DelimitedOutput {
  /** Follows each element. */
  readonly delimiter: string;
  readonly encode?: AnyFunction;
  /** Elements that are secrets are masked, since people read this output. */
  readonly isPrinted?: boolean;
  /** Gets all of a transaction's output when it commits, so a batch that fails leaves no trace. */
  deliver(content: Content): Promise<void>;
}

type Relationship = 'success' | 'failure';

export function delimitedSink(output: DelimitedOutput, context: ProcessorContext): PackStep<Relationship> {
  const { delimiter, encode } = output;
  const send = sender(context);

  function open(): ContentWriter {
    const writer = context.newContent();
    context.transaction.enlist({ phase: 'deliver', commit: () => output.deliver(writer.finish()) });
    return writer;
  }

  function format(element: unknown): string | Uint8Array {
    const encoded = encode ? encode(element) : element;
    if (encoded === undefined) throw new Error('The encoder returned nothing.');
    return formatElement(encoded, output.isPrinted ? String : undefined);
  }

  function write(flowFile: FlowFile, writer: ContentWriter, to: Routes<Relationship>): void {
    const written: unknown[] = [];
    let text = '';
    for (const element of elementsOf(flowFile)) {
      let formatted: string | Uint8Array;
      try {
        formatted = format(element);
      } catch (error) {
        failElement(to.failure, element, flowFile, error);
        continue;
      }
      written.push(element);
      if (typeof formatted === 'string') {
        text += formatted + delimiter;
        continue;
      }
      writer.writeText(text);
      writer.writeBytes(formatted);
      text = delimiter;
    }
    writer.writeText(text);
    send(to.success, written, flowFile);
  }

  return {
    takesPacks: true,
    transform(flowFile, to) {
      const writer = context.transaction.local(output, open);
      if (encode || holdsValues(flowFile)) return write(flowFile, writer, to);
      writer.write(flowFile.content);
      writer.writeText(delimiter);
      to.success(flowFile);
    },
  };
}
