// Sums readings in threes. A line that is not a number goes to a file, and the rest flows on.
//   headrace run examples/pipelines/dead-letters.ts
import { definePipeline, Processors, Sinks, Sources } from 'headrace/pipeline';

function parseReading(line: string): number {
  if (!/^\d+$/.test(line)) throw new Error(`"${line}" is not a reading.`);
  return Number(line);
}

export default definePipeline((stream) => {
  stream
    .onError()
    .addNamedSink('rejected', Sinks.file().withDirPath('rejected'))
    .setExceptionHandler((elements, context) => {
      for (const element of elements) context.execution().emit('rejected', element);
    });

  stream
    .withName('Readings')
    .consumeFromSource(Sources.collection('1', '2', 'three', '4', '5'))
    .processWith(parseReading)
    .processWith(Processors.countWindow(3))
    .processWith((readings) => ({ count: readings.length, sum: readings.reduce((a, b) => a + b) }))
    .terminateWithSink(Sinks.stdout());
});
