/** The attributes that NiFi itself defines, in its order. */
export const CORE_ATTRIBUTES: ReadonlySet<string> = new Set([
  'path',
  'absolute.path',
  'filename',
  'uuid',
  'priority',
  'mime.type',
  'discard.reason',
  'alternate.identifier',
]);

export const DESTINATIONS = ['flowfile-attribute', 'flowfile-content'] as const;
