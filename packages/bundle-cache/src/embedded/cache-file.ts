import { existsSync } from 'node:fs';
import { open, readFile, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { replaceFile, syncDirectory } from '@headrace/sdk';
import type { Stored } from '../store.ts';

type Change = readonly [key: string, value: Stored];

const VERSION = 1;
const HEADER = Buffer.from(`headrace map cache ${VERSION}\n`);
/** The length of the changes, the checksum of that length, and the checksum of the changes. */
const FRAME_HEAD = 12;
/** The lengths of the key and of the value. */
const CHANGE_HEAD = 8;
const REMOVED = -1;

/** A log of changes, one frame to a commit. A frame that a crash cut short counts for nothing. */
export class CacheFile {
  size = 0;
  private readonly path: string;
  private handle: FileHandle | undefined;

  constructor(path: string) {
    this.path = path;
  }

  async load(apply: (key: string, value: Stored) => void): Promise<void> {
    if (!existsSync(this.path)) return this.replace([]);
    const bytes = await readFile(this.path);
    if (!bytes.subarray(0, HEADER.length).equals(HEADER)) {
      const version = /^headrace map cache (\d+)\n/.exec(bytes.toString('latin1', 0, 40))?.[1];
      throw new Error(
        version
          ? `${this.path} has format version ${version}, and this release reads version ${VERSION}.`
          : `${this.path} is not a cache file.`,
      );
    }
    for (this.size = HEADER.length; ;) {
      const changes = this.frameAt(bytes, this.size);
      if (!changes) return;
      decode(changes, apply);
      this.size += FRAME_HEAD + changes.length;
    }
  }

  async append(changes: readonly Change[]): Promise<void> {
    const frame = encode(changes);
    try {
      if (!this.handle) {
        this.handle = await open(this.path, 'a');
        await this.handle.truncate(this.size);
      }
      await this.handle.appendFile(frame);
      await this.handle.datasync();
    } catch (error) {
      // If this fails too, the next append cuts the frame off.
      await this.handle?.truncate(this.size).catch(() => {});
      await this.close();
      throw error;
    }
    this.size += frame.length;
  }

  async replace(entries: readonly Change[]): Promise<void> {
    const bytes = Buffer.concat([HEADER, encode(entries)]);
    await this.close();
    await replaceFile(this.path, bytes, 0o600);
    this.size = bytes.length;
    await syncDirectory(dirname(this.path));
  }

  async close(): Promise<void> {
    const { handle } = this;
    this.handle = undefined;
    await handle?.close();
  }

  /** Undefined at the end, and for a last frame that was not written whole. */
  private frameAt(bytes: Buffer, at: number): Buffer | undefined {
    const start = at + FRAME_HEAD;
    if (start > bytes.length) return undefined;
    if (crc32(bytes.subarray(at, at + 4)) === bytes.readUInt32LE(at + 4)) {
      const changes = bytes.subarray(start, start + bytes.readUInt32LE(at));
      const end = start + bytes.readUInt32LE(at);
      if (end <= bytes.length && crc32(changes) === bytes.readUInt32LE(at + 8)) return changes;
      if (end >= bytes.length) return undefined;
    } else if (bytes.subarray(at).every((byte) => byte === 0)) return undefined;
    throw new Error(`${this.path} is damaged at byte ${at}. Restore it, or delete it to start with an empty cache.`);
  }
}

function encode(changes: readonly Change[]): Buffer {
  let size = FRAME_HEAD;
  for (const [key, value] of changes) size += CHANGE_HEAD + Buffer.byteLength(key) + (value?.length ?? 0);
  const frame = Buffer.allocUnsafe(size);
  let at = FRAME_HEAD;
  for (const [key, value] of changes) {
    const keySize = frame.write(key, at + CHANGE_HEAD);
    frame.writeUInt32LE(keySize, at);
    frame.writeInt32LE(value?.length ?? REMOVED, at + 4);
    at += CHANGE_HEAD + keySize;
    at += value?.copy(frame, at) ?? 0;
  }
  frame.writeUInt32LE(size - FRAME_HEAD, 0);
  frame.writeUInt32LE(crc32(frame.subarray(0, 4)), 4);
  frame.writeUInt32LE(crc32(frame.subarray(FRAME_HEAD)), 8);
  return frame;
}

function decode(changes: Buffer, apply: (key: string, value: Stored) => void): void {
  for (let at = 0; at < changes.length;) {
    const valueSize = changes.readInt32LE(at + 4);
    const keyEnd = at + CHANGE_HEAD + changes.readUInt32LE(at);
    const key = changes.toString('utf8', at + CHANGE_HEAD, keyEnd);
    at = keyEnd + Math.max(valueSize, 0);
    // A copy, so that one entry does not keep the whole file in memory.
    apply(key, valueSize === REMOVED ? undefined : Buffer.from(changes.subarray(keyEnd, at)));
  }
}
