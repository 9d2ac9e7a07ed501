import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { Content, FlowFile, ProcessorContext, Routes, Step } from '@headrace/sdk';
import { advancing, digestOf, remoteDigest } from './download.ts';
import { eachFile, type Job } from './each-file.ts';
import { absolute, isPartialName, makeDirectories, remoteName, remotePath, within } from './paths.ts';
import type { PUT, PutValues } from './put-properties.ts';
import { Removals } from './removals.ts';
import { Servers, type Protocol, type Server } from './servers.ts';
import { unlessRefused, type Metadata, type Session } from './session.ts';

type Relationship = (typeof PUT.relationships)[number];

const MOST_RENAMES = 99;
/** A partial upload this old is from a run that was killed, however wrong the clocks are. */
const ABANDONED_AFTER = 24 * 3_600_000;

/** What only one of the protocols has. */
export interface PutExtras {
  readonly metadata?: Metadata;
  readonly commandsBefore?: readonly string[];
  readonly commandsAfter?: readonly string[];
}

/** Where to write, or else how to route without writing. */
type Decision =
  { readonly name: string; readonly replace: boolean } | { readonly route: Relationship; readonly reason?: string };

async function tidy(session: Session, directory: string): Promise<void> {
  for (const { name, modifiedAt } of await session.list(directory)) {
    if (isPartialName(name) && Date.now() - modifiedAt > ABANDONED_AFTER)
      await session.remove(within(directory, name)).catch(unlessRefused);
  }
}

export function putStep(
  protocol: Protocol,
  values: PutValues,
  context: ProcessorContext,
  extrasFor: (flowFile: FlowFile) => PutExtras,
): Step<Relationship> {
  const { conflict, creates, hides, noListing } = values;
  const isHome = !values.directory || (values.directory.isConstant && values.directory().trim() === '');
  const directoryFor = isHome ? (): string => '' : remotePath('Remote Path', values.directory);
  const tidied = new Set<string>();
  /** Settles when the latest upload has appeared or failed. */
  let latest: Promise<unknown> = Promise.resolve();

  /** Once for each directory and transaction: makes it ready, and has the commit make its names durable. */
  function prepare(server: Server, session: Session, directory: string): Promise<void> {
    const { transaction } = context;
    const prepared = transaction.local(tidied, () => new Map<string, Promise<void>>());
    const url = server.url + directory;
    const work = async (): Promise<void> => {
      const made = creates ? await makeDirectories(session, directory) : [];
      const commit = async (): Promise<void> => {
        for (const path of [directory, ...made.map((each) => posix.dirname(each))])
          await (await server.session()).syncDirectory(path);
      };
      transaction.enlist({ phase: 'deliver', commit });
      if (!noListing && made.length === 0 && !tidied.has(url)) await tidy(session, directory).catch(unlessRefused);
      tidied.add(url);
    };
    const forget = (error: unknown): never => {
      prepared.delete(url);
      throw error;
    };
    if (!prepared.has(url)) prepared.set(url, work().catch(forget));
    return prepared.get(url)!;
  }

  async function decide(session: Session, directory: string, name: string, content: Content): Promise<Decision> {
    const path = within(directory, name);
    const existing = await session.stat(path);
    if (!existing) return { name, replace: conflict === 'REPLACE' };
    if (existing.kind === 'directory') return { route: 'reject', reason: `${path} is a directory.` };
    if (conflict === 'REPLACE') return { name, replace: true };
    if (conflict === 'IGNORE') return { route: 'success' };
    if (conflict === 'RENAME') {
      for (let number = 1; number <= MOST_RENAMES; number++) {
        if (!(await session.stat(within(directory, `${number}.${name}`))))
          return { name: `${number}.${name}`, replace: false };
      }
      return { route: 'reject', reason: `${path} exists, as do all its ${MOST_RENAMES} other names.` };
    }
    const theirs =
      existing.size === content.size &&
      (await remoteDigest(session, path, existing.size, advancing(context)).catch(unlessRefused));
    if (theirs && theirs === digestOf(content)) return { route: 'success' };
    return { route: conflict === 'FAIL' ? 'failure' : 'reject', reason: `${path} exists, with other content.` };
  }

  function plan(flowFile: FlowFile, server: Server): Job<Relationship> {
    if (values.rejectsEmpty && flowFile.size === 0)
      return {
        run: async () => (to) => to.reject.penalized(flowFile, new Error('It is empty. See Reject Zero-Byte Files.')),
      };
    const [given, name] = [directoryFor(flowFile), remoteName(flowFile.attribute('filename'))];
    const chosenName = values.temporaryName?.(flowFile);
    const temporary = chosenName ? remoteName(chosenName) : hides ? `.headrace-${randomUUID()}.part` : undefined;
    const { commandsBefore = [], commandsAfter = [], ...extras } = extrasFor(flowFile);
    const metadata = { ...extras.metadata, mode: values.mode?.(flowFile), modifiedAt: values.modifiedAt?.(flowFile) };
    const [advance, removals] = [advancing(context), Removals.of(context.transaction)];

    async function put(earlier: Promise<unknown>): Promise<(to: Routes<Relationship>) => void> {
      const session = await server.session();
      const directory = absolute(session, given);
      await prepare(server, session, directory);
      // A file that this transaction deletes is as good as gone.
      const isFree = conflict === 'NONE' || removals.has(server, within(directory, name));
      const decision = isFree ? { name, replace: true } : await decide(session, directory, name, flowFile.content);
      if ('route' in decision) {
        const cause = decision.reason && new Error(decision.reason);
        return (to) => (decision.route === 'failure' ? to.failure.penalized : to[decision.route])(flowFile, cause);
      }
      const [path, partial] = [within(directory, decision.name), within(directory, temporary ?? decision.name)];
      for (const command of commandsBefore) await session.command!(command);
      try {
        // A marker file must not appear before the data that it announces.
        if (partial === path) await earlier;
        await session.write(partial, flowFile.content, metadata, advance);
        await earlier;
        advance();
        if (partial !== path) await session.rename(partial, path, decision.replace);
      } catch (error) {
        // Without a temporary name, what is there may be an earlier file that we could not open.
        if (partial !== path) await session.remove(partial).catch(() => {});
        throw error;
      }
      removals.cancel(server, path);
      for (const command of commandsAfter) await session.command!(command);
      return (to) => to.success(flowFile);
    }

    return {
      keys: [name, temporary ?? name],
      run() {
        const done = put(latest);
        latest = Promise.allSettled([latest, done]).then(() => {});
        return done;
      },
    };
  }

  return eachFile(new Servers(protocol), plan, (flowFile, error, to) => to.failure.penalized(flowFile, error));
}
