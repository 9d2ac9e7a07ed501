/** Each frame is the lengths of its two parts, as 32-bit big-endian numbers, then JSON, then raw bytes. */
export interface Frame<Message = unknown> {
  readonly message: Message;
  readonly bytes: Buffer;
}

const HEAD = 8;

export function encodeFrame(message: unknown, bytes: Uint8Array = Buffer.alloc(0)): Buffer {
  const json = JSON.stringify(message);
  const length = Buffer.byteLength(json);
  const frame = Buffer.allocUnsafe(HEAD + length + bytes.length);
  frame.writeUInt32BE(length, 0);
  frame.writeUInt32BE(bytes.length, 4);
  frame.write(json, HEAD);
  frame.set(bytes, HEAD + length);
  return frame;
}

export async function* readFrames<Message>(stream: AsyncIterable<Buffer>): AsyncGenerator<Frame<Message>, void> {
  let chunks: Buffer[] = [];
  let size = 0;
  let needed = HEAD;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < needed) continue;
    let rest = Buffer.concat(chunks);
    for (;;) {
      needed = rest.length < HEAD ? HEAD : HEAD + rest.readUInt32BE(0) + rest.readUInt32BE(4);
      if (rest.length < needed) break;
      const middle = HEAD + rest.readUInt32BE(0);
      yield {
        message: JSON.parse(rest.toString('utf8', HEAD, middle)) as Message,
        bytes: rest.subarray(middle, needed),
      };
      rest = rest.subarray(needed);
    }
    [chunks, size] = [[rest], rest.length];
  }
}
