// Only type-checked: the element's type must flow from step to step.
import { definePipeline, Processors, Sinks, Sources, type Consumer } from 'headrace/pipeline';

export default definePipeline((stream) => {
  const lengths = stream
    .consumeFromSource(Sources.collection(['one', 'two']))
    .processWith(async (word) => (word ? { length: word.length } : null))
    .processWith(function* ({ length }) {
      yield length;
    })
    .processWith((length, out: Consumer<number>) => out.consume(length + 1))
    .processWith(Processors.countWindow(2));

  lengths.terminateWithSink(Sinks.kafka({ keyExtractor: (window) => window[0]!.toFixed(), topicName: 'lengths' }));
  // @ts-expect-error A window is not a string.
  lengths.processWith((word: string) => word);
  // @ts-expect-error Nor for a sink.
  lengths.terminateWithSink(Sinks.stdout<string>());
  // @ts-expect-error A source is not a sink.
  lengths.terminateWithSink(Sources.stdin());
  // @ts-expect-error There is no such setting.
  Sinks.file().withDirectory('out');
  Sinks.http().withHttpClientBuilder((client) =>
    client.withAddress('localhost', 1).withSocketOptions({ SO_SNDBUF: '1' }),
  );
});
