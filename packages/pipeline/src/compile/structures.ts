import { faultAt, type Configuration } from '@headrace/config/yaml';
import type { Element, Group, RemotePort } from '@headrace/flow';
import { structures, type GroupBody, type Step } from '../definition/shape.ts';
import { GroupDraft } from './group-draft.ts';
import type { Station } from './station.ts';

const PROCESSOR_SETTINGS = [
  'bundle',
  'sensitive',
  'disabled',
  'schedule',
  'cron',
  'penalty',
  'yield',
  'retry',
] as const;

type Ends = Pick<Station, 'entries' | 'exits'>;

interface Tools {
  readonly configuration: Configuration;
  readonly compileGroup: (element: Element, body: GroupBody) => Promise<[Group, GroupDraft]>;
}

/** Adds a port, a funnel or a group to the draft, and says how to connect it. */
export async function addStructure(
  { type, body, node, settings }: Step,
  { key, ...element }: Element & { key: string },
  draft: GroupDraft,
  { configuration, compileGroup }: Tools,
): Promise<Ends> {
  const misplaced = PROCESSOR_SETTINGS.find((name) => settings[name] !== undefined);
  if (misplaced) throw faultAt(node, `cannot have "${misplaced}", which is for processors.`);
  const { parts, entries, exits } = draft;
  const [itself, none] = [new Map([['', element.id]]), new Map<string, string>()];
  switch (type as keyof typeof structures) {
    case 'input':
      parts.inputPorts.push({ ...element, ...structures.input.read(body, configuration) });
      entries.set(key, element.id);
      return { entries: none, exits: itself };
    case 'output':
      parts.outputPorts.push({ ...element, ...structures.output.read(body, configuration) });
      exits.set(key, element.id);
      return { entries: itself, exits: none };
    case 'funnel':
      structures.funnel.read(body, configuration);
      parts.funnels.push(element);
      return { entries: itself, exits: itself };
    case 'group': {
      const [group, inner] = await compileGroup(element, structures.group.read(body, configuration));
      parts.groups.push(group);
      return { entries: inner.entries, exits: inner.exits };
    }
    case 'remote-group': {
      const { urls = [], inputs = [], outputs = [], ...rest } = structures['remote-group'].read(body, configuration);
      const inner = new GroupDraft(`${element.id}/`);
      const portsOf = (written: typeof inputs, byKey: Map<string, string>): RemotePort[] =>
        written.map((port) => {
          const { key: portKey, ...claimed } = inner.claim(port, '', node);
          byKey.set(portKey, claimed.id);
          return { ...port, ...claimed };
        });
      const [inputPorts, outputPorts] = [portsOf(inputs, inner.entries), portsOf(outputs, inner.exits)];
      parts.remoteGroups.push({ ...element, ...rest, urls, inputPorts, outputPorts });
      return { entries: inner.entries, exits: inner.exits };
    }
  }
}
