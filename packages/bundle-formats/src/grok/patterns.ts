const { raw } = String;

const HEX = '[0-9A-Fa-f]';
const GROUP = `${HEX}{1,4}`;
const OCTET = raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const DOTTED = raw`${OCTET}(?:\.${OCTET}){3}`;
const PADDED_OCTET = raw`(?:25[0-5]|2[0-4]\d|[01]?\d\d?)`;
const LABEL = '[0-9A-Za-z][0-9A-Za-z-]{0,62}';

/** An IPv6 address with so many groups before its `::`. */
const shortened = (groups: number): string =>
  `${groups > 0 ? `(?:${GROUP}:){${groups}}` : ':'}(?:(?::${GROUP}){1,${7 - groups}}|(?::${GROUP}){0,${5 - groups}}:${DOTTED}|:)`;

const IPV6_FORMS = [
  `(?:${GROUP}:){7}(?:${GROUP}|:)`,
  `(?:${GROUP}:){6}(?::${GROUP}|${DOTTED}|:)`,
  ...[5, 4, 3, 2, 1, 0].map(shortened),
];

const between = (mark: string): string => raw`${mark}(?:[^\\${mark}]|\\.)*${mark}`;

/** Capitalized, in lower case and in upper case. */
const anyCase = (word: string): string => `[${word[0]!.toUpperCase()}${word[0]}]${word.slice(1)}|${word.toUpperCase()}`;

const LEVELS = 'alert trace debug notice info warn?(?:ing)? err?(?:or)? crit?(?:ical)? fatal severe emerg(?:ency)?';

/** Whole, or its first three letters. */
const names = (list: string): string =>
  list
    .replace(/(\w{3})(\w*)/g, (_, start: string, rest: string) => (rest ? `${start}(?:${rest})?` : start))
    .replaceAll(' ', '|');

/** The patterns that Grok expressions may use without defining them. */
export const STANDARD_PATTERNS: Readonly<Record<string, string>> = {
  WORD: raw`\b\w+\b`,
  NOTSPACE: raw`\S+`,
  SPACE: raw`\s*`,
  DATA: '.*?',
  GREEDYDATA: '.*',
  QUOTEDSTRING: raw`(?<!\\)(?:${['"', "'", '`'].map(between).join('|')})`,
  QS: '%{QUOTEDSTRING}',
  UUID: `${HEX}{8}-(?:${HEX}{4}-){3}${HEX}{12}`,
  USERNAME: raw`[\w.-]+`,
  USER: '%{USERNAME}',
  LOGLEVEL: `${LEVELS.split(' ').map(anyCase).join('|')}|FINE|FINER|FINEST|CONFIG`,

  INT: raw`[+-]?\d+`,
  POSINT: raw`\b[1-9]\d*\b`,
  NONNEGINT: raw`\b\d+\b`,
  BASE10NUM: raw`(?<![\d.+-])(?>[+-]?(?:\d+(?:\.\d+)?|\.\d+))`,
  NUMBER: '%{BASE10NUM}',
  BASE16NUM: `(?<!${HEX})[+-]?(?:0x)?${HEX}+`,
  BASE16FLOAT: raw`\b(?<![0-9A-Fa-f.])[+-]?(?:0x)?(?:${HEX}+(?:\.${HEX}*)?|\.${HEX}+)\b`,

  MONTH: raw`\b(?:${names('January February March April May June July August September October November December')})\b`,
  DAY: names('Monday Tuesday Wednesday Thursday Friday Saturday Sunday'),
  MONTHNUM: '0?[1-9]|1[0-2]',
  MONTHNUM2: '0[1-9]|1[0-2]',
  MONTHDAY: raw`0[1-9]|[12]\d|3[01]|[1-9]`,
  YEAR: raw`(?:\d\d){1,2}`,
  HOUR: raw`2[0-3]|[01]?\d`,
  MINUTE: raw`[0-5]\d`,
  SECOND: raw`(?:[0-5]?\d|60)(?:[:.,]\d+)?`,
  TIME: raw`%{HOUR}:%{MINUTE}:%{SECOND}(?!\d)`,
  TZ: '[PMCE][SD]T|UTC',
  ISO8601_TIMEZONE: 'Z|[+-]%{HOUR}:?%{MINUTE}',
  ISO8601_SECOND: '%{SECOND}|60',
  TIMESTAMP_ISO8601: '%{YEAR}-%{MONTHNUM}-%{MONTHDAY}[T ]%{HOUR}:?%{MINUTE}(?::?%{SECOND})?%{ISO8601_TIMEZONE}?',
  DATE_US_MONTH_DAY_YEAR: '%{MONTHNUM}[/-]%{MONTHDAY}[/-]%{YEAR}',
  DATE_US_YEAR_MONTH_DAY: '%{YEAR}[/-]%{MONTHNUM}[/-]%{MONTHDAY}',
  DATE_US: '%{DATE_US_MONTH_DAY_YEAR}|%{DATE_US_YEAR_MONTH_DAY}',
  DATE_EU: '%{MONTHDAY}[./-]%{MONTHNUM}[./-]%{YEAR}',
  DATE: '%{DATE_US}|%{DATE_EU}',
  DATESTAMP: '%{DATE}[- ]%{TIME}',
  DATESTAMP_RFC822: '%{DAY} %{MONTH} %{MONTHDAY} %{YEAR} %{TIME} %{TZ}',
  DATESTAMP_RFC2822: '%{DAY}, %{MONTHDAY} %{MONTH} %{YEAR} %{TIME} %{ISO8601_TIMEZONE}',
  DATESTAMP_OTHER: '%{DAY} %{MONTH} %{MONTHDAY} %{TIME} %{TZ} %{YEAR}',
  DATESTAMP_EVENTLOG: '%{YEAR}%{MONTHNUM2}%{MONTHDAY}%{HOUR}%{MINUTE}%{SECOND}',
  HTTPDATE: '%{MONTHDAY}/%{MONTH}/%{YEAR}:%{TIME} %{INT}',

  CISCOMAC: raw`(?:${HEX}{4}\.){2}${HEX}{4}`,
  WINDOWSMAC: `(?:${HEX}{2}-){5}${HEX}{2}`,
  COMMONMAC: `(?:${HEX}{2}:){5}${HEX}{2}`,
  MAC: '%{CISCOMAC}|%{WINDOWSMAC}|%{COMMONMAC}',
  IPV4: raw`(?<!\d)${PADDED_OCTET}(?:\.${PADDED_OCTET}){3}(?!\d)`,
  IPV6: `(?:${IPV6_FORMS.join('|')})(?:%.+)?`,
  IP: '%{IPV6}|%{IPV4}',
  HOSTNAME: raw`\b${LABEL}(?:\.${LABEL})*\.?`,
  HOST: '%{HOSTNAME}',
  IPORHOST: '%{HOSTNAME}|%{IP}',
  HOSTPORT: '%{IPORHOST}:%{POSINT}',

  UNIXPATH: raw`(?>/(?:[\w%!$@:.,-]|\\.)*)+`,
  WINPATH: raw`(?:[A-Za-z]+:|\\)(?:\\[^\\?*]*)+`,
  PATH: '%{UNIXPATH}|%{WINPATH}',
  TTY: raw`/dev/(?:pts|tty[pq]?)\w*/?\d+`,
  URIPROTO: raw`[A-Za-z]+(?:\+[A-Za-z+]+)?`,
  URIHOST: '%{IPORHOST}(?::%{POSINT:port})?',
  URIPATH: raw`(?:/[\w$.+!*'(){},~:;=@#%-]*)+`,
  URIPARAM: raw`\?[\w$.+!*'|(){},~@#%&/=:;?\[\]-]*`,
  URIPATHPARAM: '%{URIPATH}%{URIPARAM}?',
  URI: '%{URIPROTO}://(?:%{USER}(?::[^@]*)?@)?%{URIHOST}?%{URIPATHPARAM}?',

  PROG: raw`[\w./%-]+`,
  SYSLOGTIMESTAMP: '%{MONTH} +%{MONTHDAY} %{TIME}',
  SYSLOGPROG: raw`%{PROG:program}(?:\[%{POSINT:pid}\])?`,
  SYSLOGHOST: '%{IPORHOST}',
  SYSLOGFACILITY: '<%{NONNEGINT:facility}.%{NONNEGINT:priority}>',
  SYSLOGBASE: '%{SYSLOGTIMESTAMP:timestamp} (?:%{SYSLOGFACILITY} )?%{SYSLOGHOST:logsource} %{SYSLOGPROG}:',
  COMMONAPACHELOG: raw`%{IPORHOST:clientip} %{USER:ident} %{USER:auth} \[%{HTTPDATE:timestamp}\] "(?:%{WORD:verb} %{NOTSPACE:request}(?: HTTP/%{NUMBER:httpversion})?|%{DATA:rawrequest})" %{NUMBER:response} (?:%{NUMBER:bytes}|-)`,
  COMBINEDAPACHELOG: '%{COMMONAPACHELOG} %{QS:referrer} %{QS:agent}',
};
