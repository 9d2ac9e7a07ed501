import { createHash } from 'node:crypto';
import type { Content, ProcessorContext } from '@headrace/sdk';
import { refusal, type RemoteStats, type Session } from './session.ts';

/** Times are exact to the second, so a file this young can change again without its time changing. */
const YOUNG = 5000;

/** What a file was like when it was read. */
export interface Version {
  readonly stats: RemoteStats;
  /** Of a young file. */
  readonly digest?: string | undefined;
}

export interface Download extends Version {
  readonly content: Content;
}

/** To call as bytes move. It throws once the transaction is over. */
export function advancing(context: ProcessorContext): () => void {
  const { signal } = context.transaction;
  return () => {
    signal.throwIfAborted();
    context.progress();
  };
}

export async function download(
  session: Session,
  path: string,
  context: ProcessorContext,
  isToGo: boolean,
): Promise<Download> {
  const [advance, writer] = [advancing(context), context.newContent()];
  const stats = await session.stat(path);
  if (!stats) throw refusal('remote-missing', `${path} does not exist.`);
  if (stats.kind !== 'file') throw refusal('remote-missing', `${path} is not a regular file.`);
  const hash = isToGo && Date.now() - stats.modifiedAt < YOUNG ? createHash('sha256') : undefined;
  await session.read(path, stats.size, (bytes) => {
    advance();
    hash?.update(bytes);
    writer.writeBytes(bytes);
  });
  advance();
  return { stats, digest: hash?.digest('hex'), content: writer.finish() };
}

export function digestOf(content: Content): string {
  const hash = createHash('sha256');
  for (const chunk of content.chunks()) hash.update(chunk);
  return hash.digest('hex');
}

export async function remoteDigest(session: Session, path: string, size: number, advance: () => void): Promise<string> {
  const hash = createHash('sha256');
  await session.read(path, size, (bytes) => {
    advance();
    hash.update(bytes);
  });
  return hash.digest('hex');
}
