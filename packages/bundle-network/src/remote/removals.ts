import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { ProcessorContext, Transaction } from '@headrace/sdk';
import { overlap } from '@headrace/sdk/overlap';
import { advancing, remoteDigest, type Version } from './download.ts';
import { makeDirectories, within } from './paths.ts';
import type { Server } from './servers.ts';
import { isMissing, type Session } from './session.ts';

export const KEEPS_CHANGED = 'A file that changed after it was read is neither deleted nor moved.';

interface Removal extends Version {
  readonly server: Server;
  readonly path: string;
  readonly context: ProcessorContext;
  /** A directory, which is made if it is missing. */
  readonly moveTo?: string | undefined;
}

/** What a transaction will delete or move on servers, once everything else in it is safe. */
export class Removals {
  private readonly byUrl = new Map<string, Removal>();

  static of(transaction: Transaction): Removals {
    return transaction.local(Removals, () => {
      const removals = new Removals();
      transaction.enlist({ phase: 'acknowledge', commit: () => removals.carryOut() });
      return removals;
    });
  }

  /** Of a file that is read twice, the first reading tells whether it changed. */
  add(removal: Removal): void {
    if (!this.has(removal.server, removal.path)) this.byUrl.set(removal.server.url + removal.path, removal);
  }

  has(server: Server, path: string): boolean {
    return this.byUrl.has(server.url + path);
  }

  /** The transaction has put something new there. */
  cancel(server: Server, path: string): void {
    this.byUrl.delete(server.url + path);
  }

  private async carryOut(): Promise<void> {
    const all = [...this.byUrl.values()];
    const errors: unknown[] = [];
    const files = all.filter(({ stats }) => stats.kind !== 'directory');
    const keyOf = ({ moveTo, path }: Removal): string | undefined => moveTo && within(moveTo, posix.basename(path));
    const directories = all.filter(({ stats }) => stats.kind === 'directory');
    for (const outcomes of [overlap(files, remove, { keyOf }), overlap(directories, remove, { limit: 1 })]) {
      for await (const outcome of outcomes)
        if ('error' in outcome && !isMissing(outcome.error)) errors.push(outcome.error);
    }
    if (errors.length > 0)
      throw new AggregateError(errors, `${errors.length} remote file(s) could not be deleted or moved.`);
  }
}

async function remove({ server, path, context, stats, digest, moveTo }: Removal): Promise<void> {
  const advance = advancing(context);
  const session = await server.session();
  const now = await session.stat(path);
  if (!now) return;
  if (stats.kind === 'directory') return session.removeDirectory(path);
  const isUnchanged =
    now.size === stats.size &&
    now.modifiedAt === stats.modifiedAt &&
    (digest === undefined || digest === (await remoteDigest(session, path, now.size, advance)));
  advance();
  if (!isUnchanged) context.log.warn(`${server.url}${path} changed after it was read, so it stays where it is.`);
  else if (moveTo === undefined) await session.remove(path);
  else await move(session, path, moveTo);
}

async function move(session: Session, path: string, directory: string): Promise<void> {
  const name = posix.basename(path);
  const target = within(directory, name);
  if (target === path) return;
  await makeDirectories(session, directory);
  await session.rename(
    path,
    (await session.stat(target)) ? within(directory, `${randomUUID()}-${name}`) : target,
    false,
  );
}
