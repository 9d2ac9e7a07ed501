// What the bytes of a cell are. A reader picks the form when it checks the field, so a writer knows without looking
// whether it can copy them. Text is UTF-8, without the quotes around it.
// It holds nothing but numbers, so that the bundler can inline them in the hot loops.

/** The record lacks the field. */
export const missing = 0;
export const nil = 1;
/** A number or a boolean, exactly as `valueText` writes it, with no exponent. */
export const bare = 2;
/** Text with no quotation mark, backslash, control character or character beyond U+FFFF. */
export const plain = 3;
/** Like `plain`, but for the escapes \" \\ \b \f \n \r and \t. */
export const escaped = 4;
/** Any text. */
export const text = 5;
/** No bytes: the cell's start is an index into `CellSource.values`. */
export const value = 6;
/** The digits of a float or double with a whole value, which is written with `.0` after them. */
export const whole = 7;
/** A record, array or map, as JSON that has been checked against the type. */
export const json = 8;
/** Like `json`, with no null, and no escape or number that would be written otherwise. */
export const sparseJson = 9;
/** Like `json`, and but for spaces just what writing it by its type gives, nulls included. */
export const completeJson = 10;
/** Like `completeJson`, with no space or null. */
export const compactJson = 11;

/** A cell's second entry is `end << BITS | form`. */
export const BITS = 4;
export const MASK = 15;
