export const UNSUPPORTED_VERSION = 'The broker does not speak this "MQTT Specification Version".';

/** Each by its codes in MQTT 3 and 5. */
const REASONS: readonly [string, ...number[]][] = [
  [UNSUPPORTED_VERSION, 1, 0x84],
  ['The broker refuses this "Client ID".', 2, 0x85],
  ['The broker is not available.', 3, 0x88, 0x89],
  ['The broker refuses the login. Check "Username" and "Password".', 4, 0x86],
  ['This client is not authorized.', 5, 0x87],
  ['The broker is shutting down.', 0x8b],
  ['Another client has connected with the same "Client ID".', 0x8e],
  ['The topic is not valid.', 0x8f, 0x90],
  ['The message is too large.', 0x95],
  ['A quota is used up.', 0x97],
  ['The broker has no shared subscriptions. Remove "Group ID".', 0x9e],
];

export const isFailure = (code: number | undefined): code is number => code !== undefined && code >= 0x80;

export const reasonText = (code: number): string =>
  REASONS.find((reason) => reason.includes(code))?.[0] ?? `The broker gives the reason code 0x${code.toString(16)}.`;
