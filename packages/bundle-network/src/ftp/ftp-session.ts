import { Readable, Writable } from 'node:stream';
import { describeError, formatDuration, type Content, type Logger } from '@headrace/sdk';
import { Client, FileType, FTPError, type FileInfo } from 'basic-ftp';
import { within } from '../remote/paths.ts';
import type { Login } from '../remote/servers.ts';
import {
  refusal,
  type Metadata,
  type RefusalCode,
  type RemoteEntry,
  type RemoteStats,
  type Session,
} from '../remote/session.ts';
import { lineEnder } from './line-ends.ts';
import type { FtpValues } from './properties.ts';

const IDLE = 30_000;
/** FTP's one answer for a file that is missing, closed to us, or of the wrong kind. */
const UNAVAILABLE = 550;
const KINDS = {
  [FileType.File]: 'file',
  [FileType.Directory]: 'directory',
  [FileType.SymbolicLink]: 'link',
  [FileType.Unknown]: 'other',
} as const;

const toEntry = ({ name, type, size, permissions: bits, user, group }: FileInfo, modifiedAt: number): RemoteEntry => ({
  name,
  kind: KINDS[type],
  size,
  modifiedAt,
  mode: bits && (bits.user << 6) | (bits.group << 3) | bits.world,
  owner: user,
  group,
});

function unlessUnavailable(error: unknown): undefined {
  if (!(error instanceof FTPError && error.code === UNAVAILABLE)) throw error;
}

export class FtpSession implements Session {
  readonly home: string;
  private readonly client: Client;
  private readonly isAscii: boolean;
  private readonly log: Logger;
  /** FTP does one thing at a time. */
  private turn: Promise<unknown> = Promise.resolve();
  private idleTimer: NodeJS.Timeout | undefined;

  private constructor(client: Client, home: string, isAscii: boolean, log: Logger) {
    this.client = client;
    this.home = home;
    this.isAscii = isAscii;
    this.log = log;
  }

  static async open({ host, port, username, password }: Login, values: FtpValues, log: Logger): Promise<Session> {
    const { tls, connectTimeout } = values;
    const client = new Client(values.dataTimeout);
    const giveUp = (): void =>
      client.ftp.closeWithError(new Error(`It took more than ${formatDuration(connectTimeout)}.`));
    const timer = connectTimeout > 0 ? setTimeout(giveUp, connectTimeout) : undefined;
    try {
      const security = tls && { secure: true, secureOptions: { ...tls.options } };
      await client.access({ host, port, user: username, password: password?.reveal() ?? '', ...security });
      if (values.isUtf8 === false && !(await client.features()).has('UTF8')) client.ftp.encoding = 'latin1';
      return new FtpSession(client, await client.pwd(), values.transferMode === 'ASCII', log);
    } catch (error) {
      client.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  get isClosed(): boolean {
    return this.client.closed;
  }

  list(directory: string): Promise<RemoteEntry[]> {
    return this.ask(`list ${directory}`, async (client) => {
      // LIST takes its argument as a pattern, and may answer a wrong one with an empty list.
      const files = await this.inDirectory(directory, () => client.list());
      const entries: RemoteEntry[] = [];
      for (const file of files) {
        // The times of a plain LIST have no zone, and at best minutes.
        const time =
          file.modifiedAt ??
          (file.isFile ? await client.lastMod(within(directory, file.name)).catch(unlessUnavailable) : undefined);
        entries.push(toEntry(file, time?.getTime() ?? 0));
      }
      return entries;
    });
  }

  stat(path: string): Promise<RemoteStats | undefined> {
    return this.ask(`look at ${path}`, async (client) => {
      const size = await client.size(path).catch(unlessUnavailable);
      const time = size === undefined ? undefined : await client.lastMod(path).catch(unlessUnavailable);
      if (size !== undefined && time) return { kind: 'file', size, modifiedAt: time.getTime() };
      const directory = { kind: 'directory', size: 0, modifiedAt: 0 } as const;
      return this.inDirectory(path, async () => directory).catch(unlessUnavailable);
    });
  }

  realPath(directory: string): Promise<string> {
    return this.ask(`resolve ${directory}`, (client) => this.inDirectory(directory, () => client.pwd()));
  }

  read(path: string, size: number, take: (bytes: Buffer) => void): Promise<void> {
    const convert = this.isAscii ? lineEnder('\n') : undefined;
    let count = 0;
    const sink = new Writable({
      write(chunk: Buffer, _, done) {
        try {
          count += chunk.length;
          take(convert ? convert(chunk) : chunk);
          done();
        } catch (error) {
          done(error as Error);
        }
      },
    });
    return this.ask(`read ${path}`, async (client) => {
      await this.transfer(() => client.downloadTo(sink, path));
      if (convert) take(convert());
      else if (count < size) throw new Error(`Only ${count} of its ${size} bytes came.`);
    });
  }

  write(path: string, content: Content, { mode, modifiedAt }: Metadata, advance: () => void): Promise<void> {
    const convert = this.isAscii ? lineEnder('\r\n') : undefined;
    function* chunks(): Generator<Buffer, void> {
      for (const chunk of content.chunks()) {
        advance();
        yield convert ? convert(chunk) : chunk;
      }
      if (convert) yield convert();
    }
    const time =
      modifiedAt === undefined ? undefined : new Date(modifiedAt).toISOString().replace(/\D/g, '').slice(0, 14);
    return this.ask(`write ${path}`, async (client) => {
      await this.transfer(() => client.uploadFrom(Readable.from(chunks(), { objectMode: false }), path));
      // As in NiFi, a server that will not set them gets the file all the same.
      for (const command of [
        mode !== undefined && `SITE CHMOD ${mode.toString(8).padStart(3, '0')}`,
        time && `MFMT ${time}`,
      ]) {
        const answer = command && (await client.sendIgnoringError(`${command} ${path}`));
        if (answer && answer.code >= 400) this.log.warn(`${command} ${path} failed: ${describeError(answer)}`);
      }
    });
  }

  async rename(from: string, to: string, replace: boolean): Promise<void> {
    const rename = (): Promise<unknown> => this.ask(`rename ${from} to ${to}`, (client) => client.rename(from, to));
    await rename().catch(async (error: unknown) => {
      // A Windows server renames onto no existing file.
      if (!replace || !/exists/i.test(describeError(error))) throw error;
      await this.remove(to);
      await rename();
    });
  }

  async remove(path: string): Promise<void> {
    await this.ask(`delete ${path}`, (client) => client.remove(path));
  }

  makeDirectory(path: string): Promise<void> {
    return this.command(`MKD ${path}`);
  }

  removeDirectory(path: string): Promise<void> {
    return this.command(`RMD ${path}`);
  }

  /** FTP has no command for it. */
  async syncDirectory(): Promise<void> {}

  async command(text: string): Promise<void> {
    await this.ask(`run ${text}`, (client) => client.send(text), 'remote-refused');
  }

  close(): void {
    clearTimeout(this.idleTimer);
    this.client.close();
  }

  private async inDirectory<T>(directory: string, work: () => Promise<T>): Promise<T> {
    await this.client.cd(directory);
    const result = await work();
    await this.client.cd(this.home);
    return result;
  }

  /** Binary between transfers, as servers refuse SIZE otherwise. */
  private async transfer(work: () => Promise<unknown>): Promise<void> {
    if (this.isAscii) await this.client.send('TYPE A');
    try {
      await work();
    } finally {
      if (this.isAscii && !this.isClosed) await this.client.send('TYPE I');
    }
  }

  /** `action` completes "Cannot …", and holds every path that is sent. */
  private ask<T>(
    action: string,
    work: (client: Client) => Promise<T>,
    unavailable: RefusalCode = 'remote-denied',
  ): Promise<T> {
    const result = this.turn.then(async () => {
      clearTimeout(this.idleTimer);
      try {
        // The encoder would keep only a character's low byte, which may be a slash or a line feed.
        if (this.client.ftp.encoding === 'latin1' && /[\u0100-\uffff]/.test(action))
          throw new Error('The name is not in ISO-8859-1. Set Use UTF-8 Encoding.');
        return await work(this.client);
      } catch (cause) {
        if (!(cause instanceof FTPError) || cause.code < 500) throw new Error(`Cannot ${action}`, { cause });
        throw refusal(cause.code === UNAVAILABLE ? unavailable : 'remote-refused', `Cannot ${action}`, cause);
      } finally {
        this.idleTimer = setTimeout(() => this.close(), IDLE).unref();
      }
    });
    this.turn = result.catch(() => {});
    return result;
  }
}
