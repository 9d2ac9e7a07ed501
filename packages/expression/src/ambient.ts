let counter = 0;

/** Every clock reading, UUID and random number comes from here, so that a flow test can replace them. */
export const ambient = {
  /** Epoch milliseconds. */
  now: (): number => Date.now(),
  // Loaded on first use: node:crypto takes several milliseconds to start.
  uuid: (): string => process.getBuiltinModule('node:crypto').randomUUID(),
  /** From 0 up to, but not including, 1. */
  random: (): number => Math.random(),
  /** Counts up from 0, across the whole process. */
  nextInt: (): number => counter++,
};
