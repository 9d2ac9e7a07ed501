/** One component's state for one scope. */
export interface StateRecord {
  readonly component: string;
  /** The component's name when the state was written, for people. */
  readonly name: string;
  readonly scope: string;
  readonly values: Readonly<Record<string, string>>;
}

/** Where one flow's state is kept between runs. */
export interface StateStore {
  /** Takes the flow's state for this process alone, and returns it. It throws if another has it. */
  open(): Promise<readonly StateRecord[]>;
  /** Replaces these records, all or none, durably. Calls never overlap. */
  write(records: readonly StateRecord[]): Promise<void>;
  close(): Promise<void>;
}

export const stateKey = ({ component, scope }: Pick<StateRecord, 'component' | 'scope'>): string =>
  JSON.stringify([component, scope]);

/** State that lasts as long as the store does, for tests and dry runs. */
export function memoryStateStore(initial: readonly StateRecord[] = []): StateStore {
  const records = new Map(initial.map((record) => [stateKey(record), record]));
  return {
    open: () => Promise.resolve([...records.values()]),
    write: (changed) => Promise.resolve(changed.forEach((record) => records.set(stateKey(record), record))),
    close: () => Promise.resolve(),
  };
}
