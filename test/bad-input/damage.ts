import { describeError } from '@headrace/sdk';
import fc from 'fast-check';

/** Set `SEED` to try other input, and `EFFORT` to try that many times as much. */
export const sampling = (count: number): { seed: number; numRuns: number } => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: count * Number(process.env.EFFORT ?? 1),
});

const EDGES = ['00', '01', '7f', '80', 'ff', 'ffffff7f', '7fffffff', 'ffffffff', 'feffffff0f', 'ffffffffffffffffff01'];
const MARKS = [...'"\'\\/{}[]()<>&;:,.=*+-?!#$%@|^ \t\r\n0é🙂', '-1', '99999999999', '1e999', 'null', '__proto__'];

function edited(samples: readonly Buffer[], pieces: readonly Buffer[]): fc.Arbitrary<Buffer> {
  const edit = fc.record({
    kind: fc.constantFrom('cut', 'insert', 'overwrite', 'overwrite', 'flip', 'copy', 'end'),
    place: fc.noBias(fc.nat(2 ** 20)),
    other: fc.noBias(fc.nat(2 ** 20)),
    length: fc.integer({ min: 1, max: 8 }),
    piece: fc.constantFrom(...pieces),
  });
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([sample, edits]) =>
    edits.reduce((bytes, { kind, place, other, length, piece }) => {
      const [at, from] = [place % (bytes.length + 1), other % (bytes.length + 1)];
      const splice = (removed: number, added: Uint8Array = Buffer.of()): Buffer =>
        Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
      if (kind === 'cut') return splice(length);
      if (kind === 'insert') return splice(0, piece);
      if (kind === 'overwrite') return splice(piece.length, piece);
      if (kind === 'flip') return splice(1, Buffer.of((bytes[at] ?? 0) ^ (1 << (length - 1))));
      return kind === 'copy' ? splice(0, bytes.subarray(from, from + length)) : splice(bytes.length);
    }, sample),
  );
}

const bytesOf = (texts: readonly string[], encoding?: BufferEncoding): Buffer[] =>
  texts.map((text) => Buffer.from(text, encoding));

/** Sound samples with a few small edits each, which get much further into a parser than random input does. */
export const damagedBytes = (...samples: Buffer[]): fc.Arbitrary<Buffer> => edited(samples, bytesOf(EDGES, 'hex'));

export const damagedText = (...samples: string[]): fc.Arbitrary<string> =>
  edited(bytesOf(samples), bytesOf(MARKS)).map(String);

/** What JavaScript and Node say of a fault in the program, which tells a user nothing about the input. */
export const INTERNAL_ERROR =
  /Cannot (read|set) propert|Cannot (destructure|convert|mix|create a)|is not (a function|iterable|defined)|call stack|Invalid (typed array|array|string|array buffer) length|Invalid (regular expression|code point|time value|count value)|allocation failed|is out of range\. It must|outside (the bounds|buffer bounds)|is out of bounds|cannot be converted to a BigInt|argument must be|\bundefined\b(?<!"undefined)|\bNaN\b(?<!"NaN)/;

/** Runs `use` on each input, which may be refused, though not with an internal error. Some must pass and some not. */
export function assertNoCrash<T>(inputs: fc.Arbitrary<T>, use: (input: T) => unknown, count = 1000): void {
  const outcomes = new Set<string>();
  const holds = (input: T): void => {
    try {
      use(input);
      outcomes.add('accepted');
    } catch (error) {
      if (INTERNAL_ERROR.test(describeError(error))) throw error;
      outcomes.add('refused');
    }
  };
  fc.assert(fc.property(inputs, holds), sampling(count));
  if (outcomes.size < 2) throw new Error(`Every input was ${[...outcomes].join()}, so the test proves little.`);
}
