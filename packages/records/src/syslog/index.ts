import { excerpt, MalformedRecordError } from '../errors.ts';

/** Under the names that NiFi's fields have, and its attributes after `syslog.`. What a message lacks is undefined. */
export interface SyslogMessage {
  readonly priority: string;
  readonly severity: string;
  readonly facility: string;
  readonly version: string | undefined;
  readonly timestamp: string | undefined;
  readonly hostname: string | undefined;
  readonly body: string | undefined;
}

export interface Syslog5424Message extends SyslogMessage {
  readonly appName: string | undefined;
  readonly procid: string | undefined;
  readonly messageid: string | undefined;
  /** The parameters of each element, by its identifier. */
  readonly structuredData: ReadonlyMap<string, ReadonlyMap<string, string>> | undefined;
}

const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?(?:Z|[+-]\d\d:\d\d)?`;
const BSD_TIME = String.raw`[A-Z][a-z]{2}\s\s?\d\d?\s\d\d:\d\d:\d\d`;
const LOOSE = new RegExp(
  String.raw`^<(\d{1,3})>(\d)?\s?(?:(${ISO_TIME}|${BSD_TIME})|-)\s(?:(\w[\w.:@()|-]*)|-)\s(.*)$`,
);

const WORD = '(?:-|([!-~]+))';
const HEADER = new RegExp(String.raw`^<(\d{1,3})>([1-9]\d{0,2}) (?:-|(${ISO_TIME})) ${WORD} ${WORD} ${WORD} ${WORD} `);
const ELEMENT = /\[([^\s="\]]+)/y;
const PARAMETER = / ([^\s="\]]+)="((?:[^"\\]|\\[^])*)"/y;

const malformed = (text: string, standard: string): MalformedRecordError =>
  new MalformedRecordError(`${excerpt(text)} is not a syslog message of ${standard}.`);

function common([, priority, version, timestamp, hostname]: RegExpExecArray, body: string | undefined): SyslogMessage {
  const [severity, facility] = [String(Number(priority) % 8), String(Number(priority) >> 3)];
  return { priority: priority!, severity, facility, version, timestamp, hostname, body };
}

/** Reads the start of an RFC 3164 or RFC 5424 message. All after the host is the body. Throws if it is neither. */
export function parseSyslog(line: string): SyslogMessage {
  const match = LOOSE.exec(line);
  if (match === null) throw malformed(line, 'RFC 3164 or RFC 5424');
  return common(match, match[5]);
}

export function parseSyslog5424(text: string): Syslog5424Message {
  const header = HEADER.exec(text);
  if (header === null) throw malformed(text, 'RFC 5424');
  let at = header[0].length;
  const next = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return match;
  };
  let structuredData: Map<string, Map<string, string>> | undefined;
  for (let element; (element = next(ELEMENT));) {
    const parameters = (structuredData ??= new Map()).get(element[1]!) ?? new Map<string, string>();
    structuredData.set(element[1]!, parameters);
    for (let pair; (pair = next(PARAMETER));) {
      const [, name, value] = pair as unknown as [string, string, string];
      // The standard lets a parameter repeat.
      parameters.set(name, parameters.has(name) ? `${parameters.get(name)},${value}` : value);
    }
    if (text[at++] !== ']') throw malformed(text, 'RFC 5424');
  }
  if ((structuredData === undefined && text[at++] !== '-') || (at < text.length && text[at] !== ' ')) {
    throw malformed(text, 'RFC 5424');
  }
  const body =
    text
      .slice(at + 1)
      .replace(/^\ufeff/, '')
      .trim() || undefined;
  // Spreading would take longer than all the parsing.
  return Object.assign(common(header, body), {
    appName: header[5],
    procid: header[6],
    messageid: header[7],
    structuredData,
  });
}

/** The attributes that NiFi's syslog processors write. `nil` stands for what the message lacks. */
export function syslogAttributes(message: SyslogMessage | Syslog5424Message, nil?: string): Record<string, string> {
  const { structuredData, ...plain } = message as Syslog5424Message;
  const attributes: Record<string, string> = {};
  for (const [name, value = name === 'body' ? undefined : nil] of Object.entries(plain)) {
    if (value !== undefined) attributes[`syslog.${name}`] = value;
  }
  for (const [id, parameters] of structuredData ?? []) {
    for (const [name, value] of parameters) attributes[`syslog.structuredData.${id}.${name}`] = value;
  }
  return attributes;
}
