// Which values of a field can stay bytes.
// It holds nothing but numbers, so that the bundler can inline them in the hot loops.

export const none = 0;
export const int = 1;
export const long = 2;
export const float = 3;
export const double = 4;
/** Any number. */
export const any = 5;
export const boolean = 6;
export const text = 7;
/** Text that could not be taken for a number or a boolean. */
export const textUnlikeOthers = 8;
/** Only CSV has it. */
export const decimal = 9;
