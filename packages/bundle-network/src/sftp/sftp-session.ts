import { describeError, errorCode, type Content, type Logger } from '@headrace/sdk';
import { overlapOrFail } from '@headrace/sdk/overlap';
import type { Attributes, FileEntry, SFTPWrapper } from 'ssh2';
import {
  isMissing,
  isRefusal,
  unlessRefused,
  type Metadata,
  type RemoteEntry,
  type RemoteStats,
  type Session,
} from '../remote/session.ts';
import type { Done, Requests } from './requests.ts';

/** A file moves in pieces, several at a time, so that a long round trip does not limit its speed. */
const PIECE = 128 * 1024;
const PIECES_AT_ONCE = 16;
const UNSUPPORTED = 8;
const KINDS: Readonly<Record<number, RemoteStats['kind']>> = { 0: 'file', 8: 'file', 4: 'directory', 10: 'link' };

/** A server may leave out any of them. */
const toStats = ({ mode, size = 0, mtime = 0, uid, gid }: Partial<Attributes>): RemoteStats => ({
  kind: KINDS[(mode ?? 0) >> 12] ?? 'other',
  size,
  modifiedAt: mtime * 1000,
  mode,
  owner: uid?.toString(),
  group: gid?.toString(),
});

export class SftpSession implements Session {
  readonly home: string;
  private readonly sftp: SFTPWrapper;
  private readonly requests: Requests;
  private readonly log: Logger;

  constructor(sftp: SFTPWrapper, requests: Requests, home: string, log: Logger) {
    this.sftp = sftp;
    this.requests = requests;
    this.home = home;
    this.log = log;
  }

  get isClosed(): boolean {
    return this.requests.failure !== undefined;
  }

  list(directory: string): Promise<RemoteEntry[]> {
    const action = `list ${directory}`;
    return this.withHandle(
      action,
      (done) => this.sftp.opendir(directory, done),
      async (handle) => {
        const entries: RemoteEntry[] = [];
        // Page by page, so that a long listing shows that the server answers.
        for (;;) {
          const page = await this.requests.ask<FileEntry[] | undefined>(action, (done) =>
            this.sftp.readdir(handle, (error, some) => (errorCode(error) === 1 ? done(undefined) : done(error, some))),
          );
          if (!page) return entries;
          for (const { filename, attrs } of page) entries.push({ ...toStats(attrs), name: filename });
        }
      },
    );
  }

  async stat(path: string): Promise<RemoteStats | undefined> {
    try {
      return toStats(await this.requests.ask<Attributes>(`look at ${path}`, (done) => this.sftp.stat(path, done)));
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  realPath(path: string): Promise<string> {
    return this.requests.ask(`resolve ${path}`, (done) => this.sftp.realpath(path, done));
  }

  read(path: string, size: number, take: (bytes: Buffer) => void): Promise<void> {
    const action = `read ${path}`;
    return this.withHandle(
      action,
      (done) => this.sftp.open(path, 'r', done),
      async (handle) => {
        /** Short only at the end of the file. */
        const readPiece = async (start: number, length: number): Promise<Buffer> => {
          const piece = Buffer.allocUnsafe(length);
          let filled = 0;
          for (let count = 1; count > 0 && filled < length; filled += count) {
            count = await this.requests.ask<number>(action, (done) =>
              this.sftp.read(handle, piece, filled, length - filled, start + filled, done),
            );
          }
          return piece.subarray(0, filled);
        };
        const starts = Array.from({ length: Math.ceil(size / PIECE) }, (_, index) => index * PIECE);
        let position = 0;
        for await (const piece of overlapOrFail(
          starts,
          (start) => readPiece(start, Math.min(PIECE, size - start)),
          PIECES_AT_ONCE,
        )) {
          if (piece.length < Math.min(PIECE, size - position))
            throw new Error(`${path} became shorter while it was being read.`);
          position += piece.length;
          take(piece);
        }
        // Some servers make a file as it is read, and give no true size for it.
        for (
          let piece;
          (piece = await readPiece(position, position === size ? 1 : PIECE)).length > 0;
          position += piece.length
        )
          take(piece);
      },
    );
  }

  write(path: string, content: Content, metadata: Metadata, advance: () => void): Promise<void> {
    const action = `write ${path}`;
    function* pieces(): Generator<[Buffer, number], void> {
      for (let start = 0; start < content.size; start += PIECE)
        yield [content.slice(start, start + PIECE).bytes(), start];
    }
    // With its permissions from the start, so that nobody else can open it meanwhile.
    const opening = metadata.mode === undefined ? {} : { mode: metadata.mode };
    return this.withHandle(
      action,
      (done) => this.sftp.open(path, 'w', opening, done),
      async (handle) => {
        const writePiece = ([bytes, start]: [Buffer, number]): Promise<void> =>
          this.requests.ask(action, (done) => this.sftp.write(handle, bytes, 0, bytes.length, start, done));
        for await (const _ of overlapOrFail(pieces(), writePiece, PIECES_AT_ONCE)) advance();
        await this.setMetadata(path, handle, metadata);
        await this.extension(action, (done) => this.sftp.ext_openssh_fsync(handle, done));
      },
    );
  }

  async rename(from: string, to: string, replace: boolean): Promise<void> {
    const action = `rename ${from} to ${to}`;
    if (replace && (await this.extension(action, (done) => this.sftp.ext_openssh_rename(from, to, done)))) return;
    const rename = (): Promise<void> => this.requests.ask(action, (done) => this.sftp.rename(from, to, done));
    await rename().catch(async (error: unknown) => {
      // Plain SFTP renames onto no existing file.
      if (!replace || errorCode(error) !== 'remote-refused' || !(await this.stat(to))) throw error;
      await this.remove(to);
      await rename();
    });
  }

  remove(path: string): Promise<void> {
    return this.requests.ask(`delete ${path}`, (done) => this.sftp.unlink(path, done));
  }

  makeDirectory(path: string): Promise<void> {
    return this.requests.ask(`make the directory ${path}`, (done) => this.sftp.mkdir(path, done));
  }

  removeDirectory(path: string): Promise<void> {
    return this.requests.ask(`delete the directory ${path}`, (done) => this.sftp.rmdir(path, done));
  }

  /** OpenSSH opens a directory like a file, and syncs it. */
  async syncDirectory(path: string): Promise<void> {
    const action = `sync ${path}`;
    await this.withHandle(
      action,
      (done) => this.sftp.open(path, 'r', done),
      (handle) => this.extension(action, (done) => this.sftp.ext_openssh_fsync(handle, done)),
    ).catch(unlessRefused);
  }

  close(): void {
    this.requests.end();
  }

  /** As in NiFi, a server that will not set them gets the file all the same. */
  private async setMetadata(path: string, handle: Buffer, { mode, modifiedAt, owner, group }: Metadata): Promise<void> {
    const set = (what: string, attributes: Partial<Attributes>): Promise<void> =>
      this.requests
        .ask<void>(`set the ${what} of ${path}`, (done) => this.sftp.fsetstat(handle, attributes, done))
        .catch((error: unknown) => {
          if (!isRefusal(error)) throw error;
          this.log.warn(describeError(error));
        });
    if (owner !== undefined || group !== undefined) {
      const { uid, gid } = await this.requests.ask<Attributes>(`look at ${path}`, (done) =>
        this.sftp.fstat(handle, done),
      );
      await set('owner', { uid: owner ?? uid, gid: group ?? gid });
    }
    if (mode !== undefined) await set('permissions', { mode });
    if (modifiedAt !== undefined)
      await set('time', { atime: Math.floor(Date.now() / 1000), mtime: Math.floor(modifiedAt / 1000) });
  }

  /** False if the server lacks it. The client says so by throwing at once. */
  private extension(action: string, send: (done: (error?: Error | null) => void) => void): Promise<boolean> {
    return this.requests.ask(action, (done) => {
      try {
        send((error) => (errorCode(error) === UNSUPPORTED ? done(undefined, false) : done(error, true)));
      } catch {
        done(undefined, false);
      }
    });
  }

  /** Closing counts, as many servers store a file only then. */
  private async withHandle<T>(
    action: string,
    open: (done: Done<Buffer>) => void,
    use: (handle: Buffer) => Promise<T>,
  ): Promise<T> {
    const handle = await this.requests.ask(action, open);
    const close = (): Promise<void> => this.requests.ask(action, (done) => this.sftp.close(handle, done));
    const result = await use(handle).catch(async (error: unknown) => {
      await close().catch(() => {});
      throw error;
    });
    await close();
    return result;
  }
}
