import type { Duplex } from 'node:stream';
import { PADDING } from '@headrace/records';
import type { BackendMessage } from 'pg-protocol/dist/messages.js';
import { Parser } from 'pg-protocol/dist/parser.js';

const HEADER_SIZE = 5;
const DATA_ROW = 0x44;
const FIRST_CAPACITY = 256 * 1024;

export interface WireListener {
  /** `count` whole DataRow messages, which `PADDING` follows. The bytes are reused after the call. */
  rows(bytes: Buffer, start: number, end: number, count: number): void;
  message(message: BackendMessage): void;
}

/**
 * Cuts what the server sends into messages. Rows stay bytes, because the library's parser makes a string of each
 * value, which costs more than all the rest of an extract.
 */
export function readMessages(socket: Duplex, listener: WireListener): void {
  const parser = new Parser();
  let bytes = Buffer.allocUnsafe(FIRST_CAPACITY);
  let filled = 0;

  socket.on('data', (chunk: Buffer) => {
    if (filled + chunk.length + PADDING > bytes.length) {
      bytes = Buffer.concat([bytes.subarray(0, filled)], (filled + chunk.length) * 2);
    }
    filled += chunk.copy(bytes, filled);
    let position = 0;
    let firstRow = 0;
    let rowCount = 0;
    while (position + HEADER_SIZE <= filled) {
      const end = position + 1 + bytes.readUInt32BE(position + 1);
      if (end > filled) break;
      if (bytes[position] === DATA_ROW) {
        if (rowCount++ === 0) firstRow = position;
      } else {
        if (rowCount > 0) listener.rows(bytes, firstRow, position, rowCount);
        rowCount = 0;
        parser.parse(bytes.subarray(position, end), (message) => listener.message(message));
      }
      position = end;
    }
    if (rowCount > 0) listener.rows(bytes, firstRow, position, rowCount);
    if (position > 0) filled = bytes.copy(bytes, 0, position, filled);
  });
}
