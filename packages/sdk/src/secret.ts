export const MASK = '********';

/** A secret this short could be part of any word or number, so it is masked only where it stands alone. */
const SHORT_SECRET = 5;

const known = new Set<string>();
let pattern: RegExp | undefined;

/** Text that cannot be printed by accident. Once one exists, `redact` also masks its value in any other text. */
export class Secret {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
    // Errors quote text as it is, as JSON, or inside a URL.
    for (const form of [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(Buffer.from(value).toString())]) {
      if (form.trim() === '' || known.has(form)) continue;
      known.add(form);
      pattern = undefined;
    }
  }

  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return MASK;
  }

  toJSON(): string {
    return MASK;
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return MASK;
  }
}

export function forgetSecrets(kept: Secret): void {
  known.clear();
  known.add(kept.reveal());
  pattern = undefined;
}

export const reveal = (value: string | Secret): string => (typeof value === 'string' ? value : value.reveal());

/** Masks every secret of this process, and passwords in URLs. All logs and errors pass through it. */
export function redact(text: string): string {
  const masked = text
    .replace(/(:\/\/[^\s/:@]*:)[^\s/]+@/g, `$1${MASK}@`)
    .replace(/([?&;]\w*(?:password|passwd|pwd|secret|token|signature|api_?key)=)[^\s&;"']+/gi, `$1${MASK}`);
  if (known.size === 0) return masked;
  pattern ??= new RegExp(
    [...known]
      .sort((a, b) => b.length - a.length)
      .map((secret) => {
        const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
        return secret.length > SHORT_SECRET ? literal : `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`;
      })
      .join('|'),
    'g',
  );
  return masked.replace(pattern, MASK);
}
