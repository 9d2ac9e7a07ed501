import { Content, FlowFile, type ProcessorContext, type Routes } from '@headrace/sdk';
import { TOOK_NOTHING } from '../scripts/session-step.ts';
import { entriesOf, JavaList, JavaMap } from './collections.ts';
import { charsetOf, InputStream, OutputStream, type Bytes, type CharsetLike } from './streams.ts';

export class Relationship {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  getName(): string {
    return this.name;
  }

  toString(): string {
    return this.name;
  }
}

/** What is to become of one FlowFile. `route` is null once it is removed. */
interface Entry {
  current: FlowFile;
  route: string | null | undefined;
  isPenalized: boolean;
  isCommitted: boolean;
}

/** One version of a FlowFile. The session always works on the latest, whichever it is given. */
export class ScriptFlowFile {
  declare readonly entry: Entry;
  declare readonly flowFile: FlowFile;

  constructor(entry: Entry) {
    this.entry = entry;
    this.flowFile = entry.current;
  }

  getAttribute(name: string): string | null {
    return this.flowFile.attribute(name) ?? null;
  }

  getAttributes(): JavaMap {
    return new JavaMap(this.flowFile.attributes);
  }

  get attributes(): JavaMap {
    return this.getAttributes();
  }

  getSize(): number {
    return this.flowFile.size;
  }

  get size(): number {
    return this.flowFile.size;
  }

  getEntryDate(): number {
    return this.flowFile.identity.enteredAt;
  }

  getLineageStartDate(): number {
    return this.getEntryDate();
  }

  isPenalized(): boolean {
    return this.entry.isPenalized;
  }

  text(charset?: CharsetLike): string {
    return this.flowFile.content.text(charsetOf(charset));
  }

  toString(): string {
    return `FlowFile[filename=${this.getAttribute('filename')}]`;
  }
}

type Process = (...streams: (InputStream | OutputStream)[]) => unknown;

/** `streams` is 2 for a StreamCallback. Without it, the number of parameters tells. */
export type Callback = Process | { process: Process; streams?: number };

type Several = ScriptFlowFile | Iterable<ScriptFlowFile>;

function call(callback: Callback, ...streams: (InputStream | OutputStream)[]): void {
  const result = typeof callback === 'function' ? callback(...streams) : callback.process(...streams);
  if (typeof (result as Partial<Promise<void>> | undefined)?.then === 'function')
    throw new Error('A stream callback cannot be async. Await first, then write.');
}

function entryOf(flowFile: ScriptFlowFile): Entry {
  if (!(flowFile instanceof ScriptFlowFile)) throw new TypeError(`Expected a FlowFile, but got ${String(flowFile)}.`);
  if (flowFile.entry.isCommitted) throw new Error(`${flowFile.toString()} has left the session.`);
  return flowFile.entry;
}

function changed(entry: Entry, current: FlowFile): ScriptFlowFile {
  entry.current = current;
  return new ScriptFlowFile(entry);
}

const IGNORING_ALL = new Proxy({}, { get: () => (): void => {} });

/** NiFi's `ProcessSession`. It buffers, so nothing is routed until the script has ended well. */
export class Session {
  readonly #context: ProcessorContext;
  #queue: readonly FlowFile[] = [];
  #next = 0;
  #firstOfRun = 0;
  #isRolledBack = false;
  #entries: Entry[] = [];
  #to: Routes = {};

  constructor(context: ProcessorContext) {
    this.#context = context;
  }

  /** The static methods are for the step, and out of a script's sight. */
  static begin(session: Session, queue: readonly FlowFile[], to: Routes): void {
    session.#queue = queue;
    session.#next = session.#firstOfRun = 0;
    session.#entries = [];
    session.#to = to;
    session.#isRolledBack = false;
  }

  /** Ends one run of the script, and tells whether input is left. */
  static endRun(session: Session): boolean {
    if (session.#isRolledBack) throw new Error('The script rolled its session back.');
    session.commit();
    if (session.#next === session.#queue.length) return false;
    if (session.#next === session.#firstOfRun) throw new Error(TOOK_NOTHING);
    session.#firstOfRun = session.#next;
    return true;
  }

  get(count?: number): ScriptFlowFile | JavaList<ScriptFlowFile> | null {
    if (count === undefined) return this.#next < this.#queue.length ? this.#add(this.#queue[this.#next++]!) : null;
    if (typeof count !== 'number') throw new TypeError('session.get takes a number, or nothing.');
    const taken = this.#queue.slice(this.#next, this.#next + count);
    this.#next += taken.length;
    return new JavaList(taken.map((flowFile) => this.#add(flowFile)));
  }

  /** With several parents, it inherits the attributes that they agree on. */
  create(parents?: Several | null): ScriptFlowFile {
    if (parents instanceof ScriptFlowFile) return this.#add(parents.entry.current.child(Content.empty));
    const [first, ...others] = Array.from(parents ?? [], ({ entry }) => entry.current);
    const common = Object.entries(first?.attributes ?? {}).filter(
      ([name, value]) => name !== 'uuid' && others.every((other) => other.attribute(name) === value),
    );
    return this.#add(FlowFile.create(Content.empty, Object.fromEntries(common)));
  }

  clone(flowFile: ScriptFlowFile, offset?: number, size = 0): ScriptFlowFile {
    const { current } = entryOf(flowFile);
    return this.#add(current.child(offset === undefined ? undefined : current.content.slice(offset, offset + size)));
  }

  putAttribute(flowFile: ScriptFlowFile, name: string, value: string | null): ScriptFlowFile {
    const entry = entryOf(flowFile);
    return changed(entry, entry.current.withValues([String(name)], [value == null ? undefined : String(value)]));
  }

  putAllAttributes(flowFile: ScriptFlowFile, attributes: object): ScriptFlowFile {
    for (const [name, value] of entriesOf(attributes)) flowFile = this.putAttribute(flowFile, name, value as string);
    return flowFile;
  }

  removeAttribute(flowFile: ScriptFlowFile, name: string): ScriptFlowFile {
    return this.putAttribute(flowFile, name, null);
  }

  removeAllAttributes(flowFile: ScriptFlowFile, names: Iterable<string> | RegExp): ScriptFlowFile {
    const entry = entryOf(flowFile);
    const { current } = entry;
    if (!('source' in names)) return changed(entry, current.withoutAttributes([...names]));
    const whole = new RegExp(`^(?:${names.source})$`, names.flags.replace(/[gy]/g, ''));
    return changed(entry, current.withoutAttributes(current.attributeNames().filter((name) => whole.test(name))));
  }

  read(flowFile: ScriptFlowFile, callback?: Callback): InputStream | void {
    const input = new InputStream(entryOf(flowFile).current.content);
    return callback ? call(callback, input) : input;
  }

  write(flowFile: ScriptFlowFile, content: Callback | string | Bytes): ScriptFlowFile {
    const entry = entryOf(flowFile);
    const written = this.#contentOf(content, entry.current.content);
    return changed(entry, entry.current.withContent(written));
  }

  append(flowFile: ScriptFlowFile, content: Callback | string | Bytes): ScriptFlowFile {
    const entry = entryOf(flowFile);
    const before = entry.current.content;
    const joined = Content.concat([before, this.#contentOf(content, before)]);
    return changed(entry, entry.current.withContent(joined));
  }

  importFrom(input: InputStream, flowFile: ScriptFlowFile): ScriptFlowFile {
    const entry = entryOf(flowFile);
    return changed(entry, entry.current.withContent(input.rest()));
  }

  exportTo(flowFile: ScriptFlowFile, output: OutputStream): void {
    output.write(entryOf(flowFile).current.content);
  }

  penalize(flowFile: ScriptFlowFile): ScriptFlowFile {
    entryOf(flowFile).isPenalized = true;
    return flowFile;
  }

  transfer(flowFiles: Several, relationship: Relationship | string): void {
    const name = relationship instanceof Relationship ? relationship.name : relationship;
    if (name !== 'success' && name !== 'failure') throw new Error('Transfer to REL_SUCCESS or REL_FAILURE.');
    this.#route(flowFiles, name);
  }

  remove(flowFiles: Several): void {
    this.#route(flowFiles, null);
  }

  adjustCounter(name: string, amount: number): void {
    this.#context.count(name, Number(amount));
  }

  /** Hands what is transferred to the next processors. The flow's transaction commits later. */
  commit(): void {
    const entries = this.#entries;
    this.#entries = [];
    for (const entry of entries) {
      const { current, route } = entry;
      entry.isCommitted = true;
      if (route === undefined)
        throw new Error(`The script neither transferred nor removed the FlowFile "${current.attribute('filename')}".`);
      if (route === null) continue;
      if (entry.isPenalized) this.#to[route]!.penalized(current);
      else this.#to[route]!(current);
    }
  }

  commitAsync(): void {
    this.commit();
  }

  rollback(): void {
    this.#entries = [];
    // The transaction fails when the run ends, not here, where the script could catch it.
    if (this.#next > this.#firstOfRun) this.#isRolledBack = true;
  }

  /** There is no provenance repository, so its events are dropped. */
  getProvenanceReporter(): object {
    return IGNORING_ALL;
  }

  #add(current: FlowFile): ScriptFlowFile {
    const entry: Entry = { current, route: undefined, isPenalized: false, isCommitted: false };
    this.#entries.push(entry);
    return new ScriptFlowFile(entry);
  }

  #route(flowFiles: Several, route: string | null): void {
    if (flowFiles instanceof ScriptFlowFile || flowFiles == null) entryOf(flowFiles).route = route;
    else for (const flowFile of flowFiles) entryOf(flowFile).route = route;
  }

  #contentOf(source: Callback | string | Bytes, before: Content): Content {
    if (typeof source === 'string') return Content.from(source);
    if (typeof source !== 'function' && !('process' in source)) return Content.from(Buffer.from(source));
    const streams = typeof source === 'function' ? source.length : (source.streams ?? source.process.length);
    const writer = this.#context.newContent();
    const output = new OutputStream(writer);
    if (streams === 2) call(source, new InputStream(before), output);
    else call(source, output);
    return writer.finish();
  }
}
