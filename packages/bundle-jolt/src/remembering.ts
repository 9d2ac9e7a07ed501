const CAPACITY = 100;

/** Keeps what was compiled from the latest texts, which may come from the data and so have no bound of their own. */
export function remembering<T extends object>(compile: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let compiled = known.get(text);
    if (compiled === undefined) {
      if (known.size === CAPACITY) known.delete(known.keys().next().value!);
      known.set(text, (compiled = compile(text)));
    }
    return compiled;
  };
}
