import { errorCode, type Content } from '@headrace/sdk';

export interface RemoteStats {
  readonly kind: 'file' | 'directory' | 'link' | 'other';
  readonly size: number;
  /** In epoch milliseconds, but exact only to the second. */
  readonly modifiedAt: number;
  readonly mode?: number | undefined;
  readonly owner?: string | undefined;
  readonly group?: string | undefined;
}

export interface RemoteEntry extends RemoteStats {
  readonly name: string;
}

export interface Metadata {
  readonly mode?: number | undefined;
  readonly modifiedAt?: number | undefined;
  readonly owner?: number | undefined;
  readonly group?: number | undefined;
}

/** One login to a file server. Paths are absolute. Calls may overlap. */
export interface Session {
  readonly home: string;
  readonly isClosed: boolean;
  list(directory: string): Promise<RemoteEntry[]>;
  /** Follows links. Undefined if nothing is there. */
  stat(path: string): Promise<RemoteStats | undefined>;
  realPath(directory: string): Promise<string>;
  /** `size` is what `stat` gave. `take` gets the bytes in order, and may throw to stop. */
  read(path: string, size: number, take: (bytes: Buffer) => void): Promise<void>;
  /** Resolves once the file is as durable as the server can make it. `advance` is called as it goes, and may throw. */
  write(path: string, content: Content, metadata: Metadata, advance: () => void): Promise<void>;
  rename(from: string, to: string, replace: boolean): Promise<void>;
  remove(path: string): Promise<void>;
  makeDirectory(path: string): Promise<void>;
  removeDirectory(path: string): Promise<void>;
  /** Makes the names in a directory durable, where the server can. */
  syncDirectory(path: string): Promise<void>;
  /** FTP only. */
  command?(text: string): Promise<void>;
  close(): void;
}

export type RefusalCode = 'remote-missing' | 'remote-denied' | 'remote-refused';

/** The server has answered, with a no. Any other error is one of the connection. */
export const refusal = (code: RefusalCode, message: string, cause?: unknown): Error =>
  Object.assign(new Error(message, { cause }), { code });

export const isRefusal = (error: unknown): boolean => String(errorCode(error)).startsWith('remote-');
export const isMissing = (error: unknown): boolean => errorCode(error) === 'remote-missing';
export const isDenied = (error: unknown): boolean => errorCode(error) === 'remote-denied';

/** For `catch`, where a step is worth trying but the server may say no. */
export function unlessRefused(error: unknown): undefined {
  if (!isRefusal(error)) throw error;
}
