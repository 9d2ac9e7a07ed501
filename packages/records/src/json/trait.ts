// How JSON departs from what writing its values by their types would give.
// It holds nothing but numbers, so that the bundler can inline them in the hot loops.

export const spaced = 1;
export const nulls = 2;
/** Members are missing or out of order, or values are converted. */
export const irregular = 4;
/** An escape or a number would be written otherwise. */
export const respelled = 8;
/** There are members that the schema does not know, which are dropped. */
export const extras = 16;
