const CARRIAGE_RETURN = 13;

/** For ASCII transfers: gives every line of a stream this ending. Call it with nothing at the end. */
export function lineEnder(ending: string): (chunk?: Buffer) => Buffer {
  let held = '';
  return (chunk) => {
    const text = held + (chunk?.toString('latin1') ?? '');
    held = chunk?.at(-1) === CARRIAGE_RETURN ? '\r' : '';
    return Buffer.from(text.slice(0, text.length - held.length).replace(/\r?\n/g, ending), 'latin1');
  };
}
