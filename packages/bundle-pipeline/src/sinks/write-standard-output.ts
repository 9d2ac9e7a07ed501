import { defineProcessor, type Content } from '@headrace/sdk';
import { delimitedSink } from './delimited-sink.ts';

const { stdout } = process;

async function deliver(content: Content): Promise<void> {
  // The callback gets the error too. Without a listener, the stream would also throw it.
  if (stdout.listenerCount('error') === 0) stdout.on('error', () => {});
  for (const chunk of content.chunks()) {
    await new Promise<void>((resolve, reject) => stdout.write(chunk, (error) => (error ? reject(error) : resolve())));
  }
}

export default defineProcessor({
  type: 'headrace.pipeline.WriteStandardOutput',
  summary: 'Prints each element on a line of its own. It is the `stdout` sink.',
  effect: 'writes',
  properties: {},
  relationships: ['success', 'failure'],
  create: (values, context) => delimitedSink({ delimiter: '\n', isPrinted: true, deliver }, context),
});
