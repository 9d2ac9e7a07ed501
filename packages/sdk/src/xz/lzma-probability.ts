/** Moves the chance of a zero, out of 2048, towards the bit just seen. `ifOne` is -1 after a one, and otherwise 0. */
export const adapted = (probability: number, ifOne: number): number =>
  probability + (((2048 - probability) >> 5) & ~ifOne) - ((probability >> 5) & ifOne);
