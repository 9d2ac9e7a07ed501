/** The parts of an archive entry's name, from the archive's root. Undefined if some system would follow it outside. */
export function entryPath(name: string): string[] | undefined {
  if (name.includes('\0') || /(?:^|[\\/])\.\.(?:$|[\\/])/.test(name)) return undefined;
  return name.split('/').filter((part) => part !== '' && part !== '.');
}
