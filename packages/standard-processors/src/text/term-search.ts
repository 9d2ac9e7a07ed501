interface State {
  readonly next: Map<number, State>;
  /** The state for the longest proper suffix of this one's bytes. */
  fallback: State | undefined;
  /** The longest term that ends here. */
  term: Buffer | undefined;
}

const newState = (): State => ({ next: new Map(), fallback: undefined, term: undefined });

/** Looks for any number of terms in one pass (Aho-Corasick). */
export class TermSearch {
  private readonly root = newState();

  constructor(terms: Iterable<Buffer>) {
    for (const term of terms) {
      let state = this.root;
      for (const byte of term) {
        if (!state.next.has(byte)) state.next.set(byte, newState());
        state = state.next.get(byte)!;
      }
      if (term.length > 0) state.term = term;
    }
    const queue = [this.root];
    for (const parent of queue) {
      for (const [byte, state] of parent.next) {
        state.fallback = this.step(parent.fallback, byte);
        state.term ??= state.fallback.term;
        queue.push(state);
      }
    }
  }

  /** Returns the term that ends first, and yields between chunks. */
  *find(chunks: Iterable<Buffer>): Generator<void, Buffer | undefined> {
    let state = this.root;
    for (const chunk of chunks) {
      for (let index = 0; index < chunk.length; index++) {
        state = this.step(state, chunk[index]!);
        if (state.term) return state.term;
      }
      yield;
    }
    return undefined;
  }

  private step(from: State | undefined, byte: number): State {
    for (let state = from; state; state = state.fallback) {
      const next = state.next.get(byte);
      if (next) return next;
    }
    return this.root;
  }
}
