import type { Settings } from './define.ts';

function numbersOf(version: string): [number, number] {
  const [major = '', minor = '0'] = version.split('.');
  return [parseInt(major), parseInt(minor)];
}

/** Whether the settings come from a NiFi older than `release`, such as `1.5`. False if the flow names no version. */
export function isBefore({ version = '' }: Pick<Settings, 'version'>, release: string): boolean {
  const [[major, minor], [laterMajor, laterMinor]] = [numbersOf(version), numbersOf(release)];
  return major < laterMajor || (major === laterMajor && minor < laterMinor);
}
