import { closeSync, fchmodSync, fchownSync, fstatSync, futimesSync, openSync } from 'node:fs';
import { describeError, property, type FlowFile, type Logger, type Values } from '@headrace/sdk';
import { fileTimePattern, groups, users } from './file-attributes.ts';

function parsePermissions(text: string): number | undefined {
  if (text.trim() === '') return undefined;
  if (/^[0-7]{3}$/.test(text)) return parseInt(text, 8);
  if (/^([r-][w-][x-]){3}$/.test(text)) return parseInt(text.replace(/\w/g, '1').replaceAll('-', '0'), 2);
  throw new Error('expected permissions such as "rw-r-----" or "640"');
}

export const metadataProperties = {
  modifiedAt: property.text('Last Modified Time', {
    expressions: 'flowfile',
    description: 'The time to give the file, as `2024-03-05T10:20:30+0000`.',
  }),
  permissions: property.parsed('Permissions', parsePermissions, {
    expressions: 'flowfile',
    description: 'For the file and any new directories, as `rw-r-----` or `640`.',
  }),
  owner: property.text('Owner', { expressions: 'flowfile', description: 'A local user name, or a number.' }),
  group: property.text('Group', { expressions: 'flowfile', description: 'A local group name, or a number.' }),
};

/** Gives new files and directories their time, permissions and owners. What cannot be set is only a warning. */
export class FileMetadata {
  private readonly settings: Values<typeof metadataProperties>;
  private readonly log: Logger;

  constructor(settings: Values<typeof metadataProperties>, log: Logger) {
    this.settings = settings;
    this.log = log;
  }

  /** Call it before writing, so that the bytes are never open to more people than intended. */
  setAccess(descriptor: number, flowFile: FlowFile, adapt = (mode: number): number => mode): void {
    const { permissions, owner, group } = this.settings;
    this.set('Permissions', permissions, flowFile, (mode) => fchmodSync(descriptor, adapt(mode)));
    this.set('Owner', owner, flowFile, (name) => fchownSync(descriptor, users.idOf(name), -1));
    this.set('Group', group, flowFile, (name) => fchownSync(descriptor, -1, groups.idOf(name)));
  }

  setDirectoryAccess(path: string, flowFile: FlowFile): void {
    const { permissions, owner, group } = this.settings;
    if (!permissions && !owner && !group) return;
    const descriptor = openSync(path, 'r');
    // Whoever may read or write in a directory must be able to enter it.
    this.setAccess(descriptor, flowFile, (mode) => mode | 0o100 | (((mode >> 1) | (mode >> 2)) & 0o111));
    closeSync(descriptor);
  }

  setTime(descriptor: number, flowFile: FlowFile): void {
    this.set('Last Modified Time', this.settings.modifiedAt, flowFile, (text) => {
      const time = fileTimePattern().parse(text);
      if (time === undefined) throw new Error(`"${text}" is not a time such as 2024-03-05T10:20:30+0000`);
      futimesSync(descriptor, fstatSync(descriptor).atime, new Date(time));
    });
  }

  private set<T>(
    name: string,
    setting: ((flowFile: FlowFile) => T | undefined) | undefined,
    flowFile: FlowFile,
    apply: (value: T) => void,
  ): void {
    try {
      const value = setting?.(flowFile);
      if (value !== undefined && value !== '') apply(value);
    } catch (error) {
      this.log.warn(`Could not set ${name} for ${flowFile.attribute('filename')}: ${describeError(error)}`);
    }
  }
}
