/** The same path leads there from the source, from the built package and from the bundled command. */
export const scanningThread = (): URL => new URL('../dist/scanning-thread.cjs', import.meta.url);
