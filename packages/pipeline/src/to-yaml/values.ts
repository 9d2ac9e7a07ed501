import { escapePlaceholders } from '@headrace/config/yaml';
import { isWithheld } from '@headrace/flow/nifi-json';
import { parseDuration, reveal, type Secret } from '@headrace/sdk';

export type Written = Record<string, unknown>;

/** Leaves out what is unset, false or empty. */
export function brief(members: Written): Written {
  const isEmpty = (value: unknown): boolean =>
    value === undefined ||
    value === false ||
    (value instanceof Map ? value.size === 0 : Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(members).filter(([, value]) => !isEmpty(value)));
}

/** Text as it must be written to read the same again. Plain numbers and booleans need no quotes. */
export function scalar(text: string | undefined): string | number | boolean | undefined {
  if (text === 'true' || text === 'false') return text === 'true';
  return text === undefined ? undefined : /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : escapePlaceholders(text);
}

export function unlessDefault(period: string | undefined, standard: string): ReturnType<typeof scalar> {
  try {
    return parseDuration(period || standard) === parseDuration(standard) ? undefined : scalar(period);
  } catch {
    return scalar(period); // A parameter.
  }
}

/** Puts an environment variable in the place of each sensitive value. */
export class SecretVariables {
  /** What each variable stands for, in words. */
  readonly meanings = new Map<string, string>();
  private readonly keepsValues: boolean;

  constructor(keepsValues: boolean) {
    this.keepsValues = keepsValues;
  }

  write(value: string | Secret, isSensitive: boolean, owner: string, name: string): unknown {
    if (this.keepsValues || !isWithheld(value, isSensitive)) return scalar(reveal(value));
    const stem = `${owner} ${name}`
      .toUpperCase()
      .replace(/[^A-Z\d]+/g, '_')
      .replace(/^(?=\d)/, '_');
    let variable = stem;
    for (let number = 2; this.meanings.has(variable); number++) variable = `${stem}_${number}`;
    this.meanings.set(variable, `"${name}" of "${owner}"`);
    return `\${secret:env:${variable}}`;
  }
}
