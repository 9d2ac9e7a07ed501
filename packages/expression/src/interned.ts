/** The engine's own copy of a name. It compares as a pointer, and keeps no larger text that it was cut from alive. */
export const interned = (name: string): string => Object.keys({ [name]: true })[0]!;
