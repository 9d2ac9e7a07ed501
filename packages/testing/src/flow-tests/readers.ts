// Small readers that turn the nodes of a YAML file into typed values, and say where one is wrong.
import type { ConfigNode } from '@headrace/config/yaml';
import { ConfigurationError, describeError, didYouMean } from '@headrace/sdk';
import { JsonText } from './json.ts';

export type Reader<T> = (node: ConfigNode) => T;

export const fault = ({ path, place }: ConfigNode, message: string): Error =>
  ConfigurationError.of('invalid-configuration', `${path ? `"${path}"` : 'The file'} ${message}`, place);

export function text(node: ConfigNode): string {
  if (node.kind !== 'written') throw fault(node, 'must be text. Put quotes around it, or write "" for none.');
  return node.text;
}

/** Text that `check` does not throw for. */
export const checked =
  (check: (text: string) => unknown): Reader<string> =>
  (node) => {
    const given = text(node);
    try {
      check(given);
    } catch (error) {
      throw fault(node, `cannot be "${given}": ${describeError(error)}`);
    }
    return given;
  };

export function whole(node: ConfigNode): number {
  if (node.kind !== 'written' || !/^\d+$/.test(node.text)) throw fault(node, 'must be a whole number.');
  return Number(node.text);
}

export const isFlag = (node: ConfigNode): boolean => node.kind === 'written' && node.type === 'boolean';

export function flag(node: ConfigNode): boolean {
  if (!isFlag(node)) throw fault(node, 'must be true or false.');
  return text(node).toLowerCase() === 'true';
}

export const nullable =
  <T>(read: Reader<T>): Reader<T | null> =>
  (node) =>
    node.kind === 'empty' ? null : read(node);

/** A single item needs no list around it. */
export const list =
  <T>(read: Reader<T>): Reader<T[]> =>
  (node) =>
    node.kind === 'list' ? node.items.map(read) : [read(node)];

function membersOf(node: ConfigNode): [string, ConfigNode][] {
  if (node.kind === 'empty') return [];
  if (node.kind !== 'map') throw fault(node, 'must be a map of keys and values.');
  return [...node.members];
}

export const map =
  <T>(read: Reader<T>): Reader<Record<string, T>> =>
  (node) =>
    Object.fromEntries(membersOf(node).map(([key, member]) => [key, read(member)]));

type Shape = Readonly<Record<string, Reader<unknown>>>;

export const object =
  <S extends Shape>(shape: S): Reader<{ [Key in keyof S]?: ReturnType<S[Key]> }> =>
  (node) => {
    const keys = Object.keys(shape);
    const entries = membersOf(node).map(([key, member]) => {
      if (keys.includes(key)) return [key, shape[key]!(member)];
      const hint = didYouMean(key, keys) || ` The keys here are ${keys.join(', ')}.`;
      throw fault({ ...member, place: member.keyPlace }, `is not a known key.${hint}`);
    });
    return Object.fromEntries(entries) as never;
  };

function toJson(node: ConfigNode): string {
  if (node.kind === 'list') return `[${node.items.map(toJson).join(',')}]`;
  if (node.kind === 'map')
    return `{${[...node.members].map(([key, member]) => `${JSON.stringify(key)}:${toJson(member)}`).join(',')}}`;
  if (node.kind !== 'written') return 'null';
  if (node.type === 'boolean') return node.text.toLowerCase();
  const isNumber = node.type === 'number' && /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/.test(node.text);
  return isNumber ? node.text : JSON.stringify(node.text);
}

export const json: Reader<JsonText> = (node) => new JsonText(toJson(node));
