import { andThen, type Awaitable } from '@headrace/records';
import { avroCodec, containerDatums, type AvroContainer, type AvroInput, type OpenSink } from '@headrace/records/avro';

const BATCH_SIZE = 1024;

/** Gives what `read` makes of each datum, in batches. */
export const collecting =
  <T>(read: (input: AvroInput) => T): OpenSink<T[]> =>
  (input) => {
    const items: T[] = [];
    return { limit: BATCH_SIZE, read: () => void items.push(read(input)), finish: (count) => items.slice(0, count) };
  };

export const datumsOf = <T>(container: AvroContainer, read: (input: AvroInput) => T): Awaitable<Iterable<T[]>> =>
  andThen(avroCodec(container.codecName), (codec) => containerDatums(container, codec, collecting(read)));
