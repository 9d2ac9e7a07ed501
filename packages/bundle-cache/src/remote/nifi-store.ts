import { pipelined, untilSwapped, type Changes, type Derivation, type Store, type Stored } from '../store.ts';
import { Connection, type Address, type ReplySize } from './connection.ts';

/** Version 2 of the protocol is the first with revisions. */
const GREETING = Buffer.from('NiFi\0\0\0\x02', 'latin1');
const ACCEPTED = 20;
/** A revision, and the length of the value. */
const ENTRY_HEAD = 12;

const oneByte: ReplySize = () => 1;
const entrySize: ReplySize = (bytes) => ENTRY_HEAD + (bytes.length < ENTRY_HEAD ? 0 : bytes.readUInt32BE(8));

/** The operation's name, then each argument: bytes and text after their length, and a revision as it is. */
function encode(operation: string, ...parts: readonly (string | Buffer | bigint)[]): Buffer {
  const chunks: Buffer[] = [Buffer.of(0, operation.length), Buffer.from(operation)];
  for (const part of parts) {
    if (typeof part === 'bigint') {
      chunks.push(Buffer.alloc(8));
      chunks.at(-1)!.writeBigInt64BE(part);
      continue;
    }
    const [length, bytes] = [Buffer.alloc(4), typeof part === 'string' ? Buffer.from(part) : part];
    length.writeUInt32BE(bytes.length);
    chunks.push(length, bytes);
  }
  return Buffer.concat(chunks);
}

/** The map cache server of a running NiFi. */
export class NifiStore implements Store {
  private readonly address: Address;
  private connection: Connection | undefined;
  private greeted: Promise<unknown> | undefined;

  constructor(address: Address) {
    this.address = address;
  }

  async read(keys: readonly string[]): Promise<Stored[]> {
    const connection = await this.connect();
    return pipelined(keys, async (key) => (await fetchEntry(connection, key)).value);
  }

  async commit({ written, derived }: Changes): Promise<void> {
    const connection = await this.connect();
    await pipelined(written, ([key, value]) => write(connection, key, value));
    await pipelined(derived, ([key, derivation]) => untilSwapped(key, () => swap(connection, key, derivation)));
  }

  close(): void {
    this.connection?.close();
  }

  private async connect(): Promise<Connection> {
    if (!this.connection || this.connection.failure) {
      const opened = (this.connection = new Connection(this.address));
      this.greeted = opened.request(GREETING, oneByte).then(([answer]) => {
        if (answer !== ACCEPTED) opened.close(new Error('it is not a NiFi map cache server of release 1.2 or later'));
      });
    }
    const { connection } = this;
    await this.greeted;
    return connection;
  }
}

async function fetchEntry(connection: Connection, key: string): Promise<{ revision: bigint; value: Stored }> {
  const reply = await connection.request(encode('fetch', key), entrySize);
  const revision = reply.readBigInt64BE();
  return revision < 0n ? { revision: 0n, value: undefined } : { revision, value: reply.subarray(ENTRY_HEAD) };
}

const write = (connection: Connection, key: string, value: Stored): Promise<Buffer> =>
  connection.request(value ? encode('put', key, value) : encode('remove', key), oneByte);

async function swap(connection: Connection, key: string, derivation: Derivation): Promise<boolean> {
  const { revision, value: current } = await fetchEntry(connection, key);
  const value = derivation.from(current);
  // The protocol has no removal that depends on a revision.
  if (!value) return write(connection, key, value).then(() => true);
  return (await connection.request(encode('replace', key, revision, value), oneByte))[0] === 1;
}
