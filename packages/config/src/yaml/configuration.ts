import {
  ConfigurationError,
  describeError,
  errorCode,
  formatProblem,
  MASK,
  redact,
  reveal,
  Secret,
  type Problem,
  type ProblemCode,
} from '@headrace/sdk';
import { readText } from '../read-text.ts';
import { findNode, leavesOf, mergeNodes, nodeFrom, type ConfigNode } from './config-node.ts';
import {
  Interpolator,
  UNKNOWN_SECRET,
  type Interpolated,
  type InterpolationSources,
  type TextOptions,
} from './interpolator.ts';
import { parseYaml } from './parse-yaml.ts';

export interface ConfigurationOptions extends InterpolationSources {
  readonly config?: string;
  /** It wins over `config`, and its strings are secrets. */
  readonly configSecure?: string;
}

/** A value that a pipeline uses. Secrets are already masked. */
export interface ResolvedSetting {
  readonly path: string;
  readonly value: string;
  /** Where it came from, in words. */
  readonly origin: string;
}

/** A shorter text may be within a secret by chance. */
const SHORTEST_PART = 6;

export const faultAt = (node: ConfigNode, message: string, code: ProblemCode = 'invalid-value'): ConfigurationError =>
  ConfigurationError.of(code, `${node.path || 'The file'} ${message}`, node.place);

/** The configuration files, and the way in which their values and a definition's are read. */
export class Configuration {
  readonly root: ConfigNode;
  readonly warnings: Problem[] = [];
  private readonly interpolator: Interpolator;
  private readonly resolved = new Map<ConfigNode, ResolvedSetting>();
  private readonly secrets = new Set<string>();

  constructor(options: ConfigurationOptions = {}) {
    this.root = mergeNodes(readFile(options.configSecure, true), readFile(options.config, false));
    this.interpolator = new Interpolator(options);
  }

  /** Whether a stand-in has taken the place of a secret. */
  get lacksSecrets(): boolean {
    return this.warnings.some(({ code }) => code === 'missing-secret');
  }

  /** Every value that was read so far. */
  get settings(): ResolvedSetting[] {
    return [...this.resolved.values()];
  }

  find(path: string): ConfigNode | undefined {
    const node = findNode(this.root, path);
    return node?.kind === 'empty' ? undefined : node;
  }

  /** Fetches what the nodes need from secret stores. Call it before reading them. */
  prefetch(...nodes: readonly (ConfigNode | undefined)[]): Promise<void> {
    const leaves = nodes.flatMap((node) => (node ? leavesOf(node) : []));
    return this.interpolator.prefetch(leaves.flatMap((leaf) => (leaf.kind === 'written' ? leaf.text : [])));
  }

  /** Whether the text was made from a secret that was read here. */
  holdsSecret(text: string): boolean {
    const isPart = (secret: string): boolean => text.length >= SHORTEST_PART && secret.includes(text);
    return this.secrets.size > 0 && (redact(text) !== text || [...this.secrets].some(isPart));
  }

  /** A single value as text, interpolated. Throws a `ConfigurationError`. */
  text(node: ConfigNode, options?: TextOptions): string | Secret {
    const read = this.interpolate(node, node.isSecure ? { ...options, isSensitive: true } : options);
    const isSecure = node.isSecure && node.kind === 'written' && node.type === 'string';
    const value = isSecure && typeof read.value === 'string' ? new Secret(read.value) : read.value;
    if (value instanceof Secret) this.secrets.add(value.reveal());
    if (value === UNKNOWN_SECRET && !this.resolved.has(node)) {
      const message = `${node.path} needs the ${read.origins.join(' and the ')}, which was not read.`;
      this.warnings.push({ ...node.place, severity: 'warning', code: 'missing-secret', message });
    }
    const origin = [node.place ? formatProblem(node.place) : 'default', ...read.origins].join(', ');
    this.resolved.set(node, {
      path: node.path,
      value: node.isSecure || options?.isSensitive ? MASK : String(value),
      origin,
    });
    return value;
  }

  /** From now on the value is a secret, wherever it came from. */
  secret(node: ConfigNode): Secret {
    const text = this.text(node);
    const secret = text instanceof Secret ? text : new Secret(text);
    this.secrets.add(secret.reveal());
    this.resolved.set(node, { ...this.resolved.get(node)!, value: MASK });
    return secret;
  }

  /** `parse` throws an error that says what it expected. Undefined for a secret that was not read. */
  parsed<T>(node: ConfigNode, parse: (text: string) => T): T | undefined {
    const text = this.text(node);
    if (text === UNKNOWN_SECRET) return undefined;
    try {
      return parse(reveal(text));
    } catch (error) {
      const shown = text instanceof Secret || node.isSecure ? MASK : JSON.stringify(redact(text).slice(0, 120));
      const code = errorCode(error) === 'unsupported-value' ? 'unsupported-value' : 'invalid-value';
      throw faultAt(node, `cannot be ${shown}: ${describeError(error).replace(/(?<![.?])$/, '.')}`, code);
    }
  }

  /** As plain data. A number that JavaScript cannot hold exactly, or that has leading zeros, stays text. */
  data(node: ConfigNode): unknown {
    if (node.kind === 'map') return Object.fromEntries([...node.members].map(([key, each]) => [key, this.data(each)]));
    if (node.kind === 'list') return node.items.map((item) => this.data(item));
    if (node.kind !== 'written') return node.kind === 'given' ? node.value : null;
    const text = this.text(node);
    if (text instanceof Secret || node.type === 'string') return text;
    if (node.type === 'boolean') return text.toLowerCase() === 'true';
    return String(Number(text)) === text.replace(/(\.\d*[1-9])0+$|\.0+$/, '$1') ? Number(text) : text;
  }

  private interpolate(node: ConfigNode, options: TextOptions | undefined): Interpolated {
    if (node.kind === 'given') {
      return { value: node.value instanceof Secret ? node.value : String(node.value), origins: [] };
    }
    if (node.kind === 'empty') throw faultAt(node, 'has no value.');
    if (node.kind !== 'written') throw faultAt(node, `must be a single value, not a ${node.kind}.`);
    try {
      return this.interpolator.interpolate(node.text, options);
    } catch (error) {
      const code = errorCode(error) as ProblemCode;
      throw ConfigurationError.of(code, `${node.path}: ${describeError(error)}`, node.place);
    }
  }
}

function readFile(file: string | undefined, isSecure: boolean): ConfigNode {
  const node = file === undefined ? nodeFrom(undefined) : parseYaml(readText(file), file, { isSecure });
  if (node.kind !== 'map' && node.kind !== 'empty') throw faultAt(node, 'must hold "key: value" lines.');
  return node;
}
