import { didYouMean, type Place, type Problem, redact, Secret } from '@headrace/sdk';
import type { PropertyEntries, PropertyEntry } from './java-properties.ts';
import { DATAFLOW_KEYS, ENGINE_KEYS, keyMatcher, PREFIX } from './keys.ts';

/** Keys whose values may well be in quotes. */
const FREE_TEXT = /\.(parameters|properties)\./;

/** Typed access to the `nifi.stateless.` keys of one file. It collects problems, so that all are reported at once. */
export class Settings {
  readonly #file: string;
  readonly #entries: PropertyEntries;
  readonly #problems: Problem[] = [];

  constructor(file: string, entries: PropertyEntries) {
    this.#file = file;
    this.#entries = entries;
  }

  /** In the order of the file. */
  get problems(): Problem[] {
    return this.#problems.toSorted((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity));
  }

  report(place: Place, message: string, severity: Problem['severity'] = 'error'): void {
    this.#problems.push({ ...place, severity, code: 'invalid-configuration', message });
  }

  entry(key: string): PropertyEntry | undefined {
    return this.#entries.get(PREFIX + key);
  }

  place(key: string): Place {
    return this.entry(key)?.place ?? { file: this.#file };
  }

  /** The entries whose keys start with `start`, each with the rest of its key. */
  under(start: string): PropertyEntry[] {
    return [...this.#entries.values()]
      .filter(({ key }) => key.startsWith(PREFIX + start))
      .map((entry) => ({ ...entry, key: entry.key.slice(PREFIX.length + start.length) }));
  }

  /** Each `<key>` of the entries named `start<key>.…`, with the place where it first appears. */
  sections(start: string): { id: string; place: Place }[] {
    const places = new Map<string, Place>();
    for (const { key, place } of this.under(start)) {
      const id = key.split('.')[0]!;
      if (!places.has(id)) places.set(id, place);
    }
    return [...places].map(([id, place]) => ({ id, place }));
  }

  /** Trimmed; blank is unset. */
  text(key: string): string | undefined {
    return this.entry(key)?.value.trim() || undefined;
  }

  secret(key: string): Secret | undefined {
    const value = this.entry(key)?.value;
    return value?.trim() ? new Secret(value) : undefined;
  }

  /** For values that cannot hold a `#` after a space, so that one starts a comment. `parse` throws what it expected. */
  parsed<T>(key: string, parse: (text: string) => T): T | undefined {
    const text = this.text(key)
      ?.replace(/(^|\s)#.*/s, '')
      .trim();
    if (!text) return undefined;
    try {
      return parse(text);
    } catch (error) {
      this.report(this.place(key), `${PREFIX}${key} is "${redact(text)}": ${(error as Error).message}.`);
      return undefined;
    }
  }

  /** Reports, at `place`, each of `keys` that is unset. */
  require(keys: readonly string[], place: Place, reason: string): void {
    for (const key of keys) if (!this.text(key)) this.report(place, `Set ${PREFIX}${key}: ${reason}.`);
  }

  /** Reports the keys that this kind of file does not have. One that is in `harmless` only gets a warning. */
  checkKeys(kind: 'engine' | 'dataflow', harmless: ReadonlySet<string> = new Set()): void {
    const [own, others] = kind === 'engine' ? [ENGINE_KEYS, DATAFLOW_KEYS] : [DATAFLOW_KEYS, ENGINE_KEYS];
    const known = keyMatcher(own);
    for (const { key, value, place } of this.#entries.values()) {
      if (known.test(key) && !FREE_TEXT.test(key) && /^".*"$/.test(value.trim())) {
        this.report(place, `The quotes around the value of ${key} are taken as part of it. Remove them.`, 'warning');
      }
      if (known.test(key)) continue;
      if (keyMatcher(others).test(key)) {
        // One file may serve as both, so this is no error.
        const home = kind === 'engine' ? 'dataflow file (-f)' : 'engine file (-e)';
        this.report(place, `${key} is read only from the ${home}.`, 'warning');
        continue;
      }
      const hint = suggestKey(key, own);
      if (key.startsWith(PREFIX) || hint !== '') {
        const severity = harmless.has(key) ? 'warning' : 'error';
        this.report(place, `Unknown key "${key}".${hint || ' Correct or remove it.'}`, severity);
      } else {
        // Not quoted, as it may be the rest of a password.
        this.report(place, `This line is skipped: its key does not start with "${PREFIX}".`, 'warning');
      }
    }
  }
}

/** Fills the placeholders of each known key with the user's own words before comparing. */
function suggestKey(key: string, known: readonly string[]): string {
  const words = key.split('.');
  const candidates = known.map((form) =>
    (PREFIX + form)
      .split('.')
      .map((word, index) => {
        if (word === '<key>') return words[index] ?? word;
        return word === '<name>' ? words.slice(index).join('.') || word : word;
      })
      .join('.'),
  );
  return didYouMean(key, candidates);
}

export function parseBoolean(text: string): boolean {
  if (!/^(true|false)$/i.test(text)) throw new Error('expected true or false');
  return text.toLowerCase() === 'true';
}

export function parseHttpUrl(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new Error('expected an http:// or https:// URL');
  return text;
}
