import { describeError, HeadraceError, reveal, Secret } from '@headrace/sdk';
import type { Environment } from '../dataflow-entries.ts';
import { findPlaceholders, type Placeholder } from './placeholders.ts';

/** Undefined only if the store has no such secret; a store that is denied or out of reach rejects. */
export type SecretResolver = (name: string) => Promise<string | Secret | undefined>;

export interface InterpolationSources {
  readonly environment?: Environment;
  readonly systemProperties?: Readonly<Record<string, string>>;
  readonly awsSecret?: SecretResolver;
  /** For checking without running: no store is asked, and a secret that cannot be had reads as `UNKNOWN_SECRET`. */
  readonly withoutSecrets?: boolean;
}

export interface TextOptions {
  /** `${…}` has a meaning of its own in this text. */
  readonly besideExpressions?: boolean;
  /** The value is not shown, and is a secret if any part of it comes from outside. */
  readonly isSensitive?: boolean;
  /** Makes a value from outside safe to stand in this text. */
  readonly quote?: (value: string) => string;
}

export interface Interpolated {
  readonly value: string | Secret;
  /** Where its parts came from, in words. */
  readonly origins: readonly string[];
}

export const UNKNOWN_SECRET = new Secret('unread-secret');

const DEEPEST_FALLBACK = 10;

const SOURCES = {
  property: { noun: 'system property', remedy: (name: string) => `Set it with --system-property ${name}=VALUE` },
  env: { noun: 'environment variable', remedy: () => 'Set it' },
  aws: { noun: 'AWS secret', remedy: () => 'Create it' },
};

/** Fills in placeholders. What they stand for is never scanned again. */
export class Interpolator {
  private readonly sources: InterpolationSources;
  private readonly awsSecrets = new Map<string, PromiseSettledResult<string | Secret | undefined>>();

  constructor(sources: InterpolationSources = {}) {
    this.sources = sources;
  }

  /** Fetches the AWS secrets that the texts name. A failure is kept until a text that needs the secret is read. */
  async prefetch(texts: readonly string[]): Promise<void> {
    const { awsSecret = noSecretStore, withoutSecrets } = this.sources;
    if (withoutSecrets) return;
    const names = [...new Set(texts.flatMap((text) => awsNames(text, 0)))].filter((name) => !this.awsSecrets.has(name));
    const results = await Promise.allSettled(names.map((name) => awsSecret(name)));
    names.forEach((name, index) => this.awsSecrets.set(name, results[index]!));
  }

  /** Its errors never quote the text, which may hold a secret. */
  interpolate(
    text: string,
    { besideExpressions, isSensitive, quote = String }: TextOptions = {},
    depth = 0,
  ): Interpolated {
    if (depth > DEEPEST_FALLBACK) throw invalid(`Defaults are nested more than ${DEEPEST_FALLBACK} deep.`);
    const parts: (string | Secret)[] = [];
    const origins: string[] = [];
    let position = 0;
    let quoted = '';
    for (const placeholder of findPlaceholders(text, besideExpressions)) {
      if (placeholder.isSecret && placeholder.end - placeholder.start < text.length) {
        throw invalid('${secret:…} must be the whole value. Move the text around it into the secret.');
      }
      const isEscape = placeholder.source === 'escape';
      const part = isEscape ? { value: placeholder.name, origins: [] } : this.resolve(placeholder, depth);
      if (part.value === UNKNOWN_SECRET) return part;
      parts.push(text.slice(position, placeholder.start), part.value);
      quoted += text.slice(position, placeholder.start) + (isEscape ? placeholder.name : quote(reveal(part.value)));
      origins.push(...part.origins);
      position = placeholder.end;
    }
    const rest = text.slice(position);
    // A secret is always taken literally, so it needs no quoting.
    const isSecret = parts.some((part) => part instanceof Secret) || (isSensitive && origins.length > 0);
    return { value: isSecret ? new Secret(parts.map(reveal).join('') + rest) : quoted + rest, origins };
  }

  private resolve({ source, name, fallback, isSecret }: Placeholder, depth: number): Interpolated {
    const { noun, remedy } = SOURCES[source as keyof typeof SOURCES];
    if (name === '') throw invalid(`A placeholder names no ${noun}. For plain text, write \${{ … }}.`);
    const origin = `${noun} ${name}`;
    const found = this.lookUp(source, name);
    const isUnknown = source === 'aws' || (isSecret && (found ?? fallback) === undefined);
    if (isUnknown && this.sources.withoutSecrets) return { value: UNKNOWN_SECRET, origins: [origin] };
    if (found === undefined && fallback === undefined) {
      throw new HeadraceError(
        isUnknown ? 'missing-secret' : 'invalid-value',
        `The ${origin} is not set. ${remedy(name)}, or give a default after a colon.`,
      );
    }
    const value = found ?? this.interpolate(fallback!, {}, depth + 1).value;
    if (value === UNKNOWN_SECRET) return { value, origins: [origin] };
    return {
      value: isSecret || source === 'aws' ? new Secret(reveal(value)) : value,
      origins: [found === undefined ? `default for ${origin}` : origin],
    };
  }

  private lookUp(source: Placeholder['source'], name: string): string | Secret | undefined {
    if (source !== 'aws') {
      const value = (source === 'env' ? this.sources.environment : this.sources.systemProperties)?.[name];
      return typeof value === 'string' ? value : undefined;
    }
    const result = this.awsSecrets.get(name);
    if (result?.status !== 'rejected') return result?.value;
    throw new HeadraceError('missing-secret', `Cannot read the AWS secret ${name}: ${describeError(result.reason)}`);
  }
}

const invalid = (message: string): Error => new HeadraceError('invalid-value', message);

const noSecretStore: SecretResolver = () => Promise.reject(new Error('this host has no Secrets Manager client.'));

/** Under either reading of the text, since it is not yet known which applies. */
function awsNames(text: string, depth: number): string[] {
  if (!text.includes('aws:') || depth > DEEPEST_FALLBACK) return [];
  return [...findPlaceholders(text), ...findPlaceholders(text, true)].flatMap(({ source, name, fallback = '' }) => [
    ...(source === 'aws' ? [name] : []),
    ...new Set(awsNames(fallback, depth + 1)),
  ]);
}
