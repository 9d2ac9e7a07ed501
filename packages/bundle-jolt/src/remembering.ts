const CAPACITY = 256;

/** Keeps what was made of recent keys, which may come from the data and so have no bound of their own. */
export function remembering<Key, T>(make: (key: Key) => T): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    let made = known.get(key);
    if (made === undefined) {
      if (known.size === CAPACITY) known.clear();
      known.set(key, (made = make(key)));
    }
    return made;
  };
}
