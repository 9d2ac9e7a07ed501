import { faultAt, type ConfigNode } from '@headrace/config/yaml';
import type { Component, Element, Group, Port, RemoteGroup } from '@headrace/flow';
import type { DraftProcessor, Station } from './station.ts';

export interface Named {
  readonly name?: string;
  readonly id?: string;
  readonly comments?: string;
}

/** A group while its parts are being added. */
export class GroupDraft {
  readonly parts = {
    processors: [] as DraftProcessor[],
    services: [] as Component[],
    inputPorts: [] as Port[],
    outputPorts: [] as Port[],
    funnels: [] as Element[],
    groups: [] as Group[],
    remoteGroups: [] as RemoteGroup[],
  };
  /** The first station of each step, by the key that routes use. */
  readonly stations = new Map<string, Station>();
  /** The identifiers of the ports, by key. */
  readonly entries = new Map<string, string>();
  readonly exits = new Map<string, string>();
  readonly prefix: string;
  private readonly keys = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();
  private readonly ends = new Set<string>();

  constructor(prefix: string) {
    this.prefix = prefix;
  }

  /** A step's key is its `id`, or else its name. One with neither is named after its type, and numbered. */
  claim({ name, id, comments }: Named, defaultName: string, node: ConfigNode): Element & { key: string } {
    let key = id ?? name ?? defaultName;
    if (id === undefined && name === undefined) {
      let number = this.lastNumbers.get(defaultName) ?? 1;
      while (this.keys.has(key)) key = `${defaultName} ${++number}`;
      this.lastNumbers.set(defaultName, number);
    }
    if (this.keys.has(key))
      throw faultAt(node, `is called "${key}", like an earlier step. Rename one, or give it an "id".`);
    this.keys.add(key);
    const shown = name ?? (id === undefined ? key : defaultName);
    return { key, id: this.prefix + key.replace(/[\\/]/g, '\\$&'), name: shown, comments, place: node.place };
  }

  /** The identifier of what the words `fail` and `drop` lead to. */
  endFor(word: 'fail' | 'drop'): string {
    const id = `${this.prefix}\\${word}`;
    const { outputPorts, processors } = this.parts;
    if (this.ends.has(word)) return id;
    this.ends.add(word);
    if (word === 'fail') outputPorts.push({ id, name: 'fail', failure: true });
    else processors.push({ id, name: 'drop', type: 'headrace.pipeline.Discard', properties: {}, autoTerminated: [] });
    return id;
  }
}
