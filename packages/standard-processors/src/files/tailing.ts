import { existsSync, readdirSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { FlowFile, type ProcessorContext, type Route } from '@headrace/sdk';
import { LogFile, type LineRules } from './log-file.ts';

export type StartPosition = 'Beginning of Time' | 'Beginning of File' | 'Current Time';

export interface TailRules extends LineRules {
  readonly rollingPattern: string | undefined;
  readonly postRollover: number;
}

/** How far a file has been read. It is stored as JSON. */
export interface Mark {
  readonly position: number;
  readonly fingerprint: number;
  /** Undefined while there is no file. */
  readonly inode: number | undefined;
  /** When the file was created, while none of it has been read and if the file system knows. */
  readonly createdAt?: number | undefined;
  /** Rolled files that last changed before this are done with. */
  readonly since: number;
  /** The later ones that are done with too, by `identify`. */
  readonly done: readonly string[];
}

interface Sibling {
  readonly path: string;
  readonly stats: Stats;
  readonly isRolled: boolean;
}

const identify = ({ stats }: Pick<Sibling, 'stats'>): string => `${stats.ino} ${stats.size} ${stats.mtimeMs}`;

const literal = (text: string): string => text.replace(/[^\w]/g, '\\$&');

function globToRegExp(glob: string, stem: string): RegExp {
  const translate = (text: string): string =>
    text.replace(/\$\{filename\}|\[!?[^\]]+\]|\{[^}]*\}|\\?./g, (token) => {
      if (token === '${filename}') return literal(stem);
      if (token === '*' || token === '?') return token === '*' ? '.*' : '.';
      if (token.length <= 2) return literal(token.at(-1)!);
      if (token.startsWith('[')) return token.replace('[!', '[^');
      return `(?:${token.slice(1, -1).split(',').map(translate).join('|')})`;
    });
  return new RegExp(`^${translate(glob)}$`);
}

/** The other files in the directory, oldest first. */
function siblingsOf(path: string, rollingPattern: string | undefined): Sibling[] {
  const directory = dirname(path);
  if (!existsSync(directory)) return [];
  const rolled = rollingPattern === undefined ? undefined : globToRegExp(rollingPattern, basename(path, extname(path)));
  return readdirSync(directory)
    .flatMap((name) => {
      const stats = name === basename(path) ? undefined : statSync(join(directory, name), { throwIfNoEntry: false });
      return stats?.isFile() ? { path: join(directory, name), stats, isRolled: rolled?.test(name) ?? false } : [];
    })
    .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs);
}

const continues = (file: LogFile, { position, fingerprint }: Mark): boolean =>
  file.stats.size >= position && file.fingerprint(position) === fingerprint;

/** The mark at `position` in `file`, once the `rolled` files are done with. */
function markAt(file: LogFile | undefined, position: number, rolled: readonly Sibling[], before?: Mark): Mark {
  const since = Math.max(before?.since ?? 0, rolled.at(-1)?.stats.mtimeMs ?? 0);
  const done = rolled.filter(({ stats }) => stats.mtimeMs >= since).map(identify);
  return {
    position,
    fingerprint: file?.fingerprint(position) ?? 0,
    inode: file?.stats.ino,
    createdAt: (position === 0 && file?.stats.birthtimeMs) || undefined,
    since,
    done: since === before?.since ? [...new Set([...before.done, ...done])] : done,
  };
}

/** Routes all that was written to `path` since the mark, rolled files first, and returns the new mark. */
export function* tail(
  path: string,
  from: Mark | StartPosition,
  rules: TailRules,
  context: ProcessorContext,
  route: Route,
): Generator<void, Mark> {
  const opened: LogFile[] = [];
  function open(name: string): LogFile | undefined {
    const file = LogFile.openIfPresent(name);
    if (file) opened.push(file);
    return file;
  }

  function* emit(file: LogFile, start: number, end: number, filename = basename(file.path)): Generator<void, void> {
    if (end <= start) return;
    // A copy, since the file may be truncated before the transaction ends.
    const writer = context.newContent();
    for (const chunk of file.chunks(start, end)) {
      writer.writeBytes(chunk);
      yield;
    }
    if (writer.size !== end - start) throw new Error(`${file.path} became shorter while it was being read.`);
    route(FlowFile.create(writer.finish(), { filename, 'mime.type': 'text/plain', 'tailfile.original.path': path }));
    yield;
  }

  /** The file that the mark was made in, under its new name: renamed, or else copied. */
  function findPrevious(mark: Mark, siblings: readonly Sibling[], mayBeCopy: boolean): LogFile | undefined {
    const renamed = siblings.filter(({ stats }) => stats.ino === mark.inode);
    const copies = mayBeCopy ? siblings.filter((sibling) => isUnread(sibling, mark)) : [];
    for (const candidate of [...renamed, ...copies]) {
      // With nothing read yet, no bytes speak for a file, and inode numbers are reused.
      const isKnown = mark.position > 0 || candidate.isRolled || candidate.stats.birthtimeMs === mark.createdAt;
      const file = isKnown ? open(candidate.path) : undefined;
      if (file && continues(file, mark)) return file;
    }
    return undefined;
  }

  function firstMark(start: StartPosition, current: LogFile | undefined): Mark {
    if (start === 'Beginning of Time') return markAt(undefined, 0, []);
    const rolled = rules.rollingPattern ? siblingsOf(path, rules.rollingPattern).filter((file) => file.isRolled) : [];
    return markAt(current, start === 'Current Time' ? (current?.stats.size ?? 0) : 0, rolled);
  }

  try {
    const current = open(path);
    let mark = typeof from === 'string' ? firstMark(from, current) : from;
    const looksSame = current !== undefined && continues(current, mark);
    const isSame = looksSame && current.stats.ino === mark.inode;
    // An empty file that was filled, copied and emptied again looks as it did.
    if (!isSame || (mark.position === 0 && rules.rollingPattern !== undefined)) {
      // A rollover since `current` was opened is left for the next poll.
      const siblings = siblingsOf(path, rules.rollingPattern).filter(({ stats }) => stats.ino !== current?.stats.ino);
      const previous = findPrevious(mark, siblings, !looksSame);
      if (previous && rules.postRollover > 0 && Date.now() - previous.stats.mtimeMs < rules.postRollover) {
        const end = previous.finishedUntil(mark.position, rules);
        yield* emit(previous, mark.position, end);
        return markAt(previous, end, [], mark);
      }
      const finished: Sibling[] = [];
      if (previous) {
        yield* emit(previous, mark.position, previous.stats.size);
        finished.push({ path: previous.path, stats: previous.stats, isRolled: true });
      }
      for (const sibling of siblings) {
        const file = sibling.path !== previous?.path && isUnread(sibling, mark) ? open(sibling.path) : undefined;
        if (file === undefined) continue;
        yield* emit(file, 0, file.stats.size);
        finished.push({ ...sibling, stats: file.stats });
      }
      mark = markAt(current, looksSame && !previous ? mark.position : 0, finished, mark);
    }
    if (current === undefined) return mark;
    const end = current.finishedUntil(mark.position, rules);
    const next = markAt(current, end, [], mark);
    const extension = extname(path);
    yield* emit(current, mark.position, end, `${basename(path, extension)}.${mark.position}-${end}${extension}`);
    return next;
  } finally {
    for (const file of opened) file.close();
  }
}

const isUnread = (sibling: Sibling, { since, done }: Mark): boolean =>
  sibling.isRolled && sibling.stats.mtimeMs >= since && !done.includes(identify(sibling));
