import { findTimeZone } from '@headrace/java-compat';
import { didYouMean } from '@headrace/sdk';
import type { SqlDialectName } from '@headrace/sdk/pool';

interface KnownOptions {
  /** Each with the values that can be honoured. */
  readonly honoured: Readonly<Record<string, RegExp | { test(value: string): boolean }>>;
  /** They tune a JDBC driver, and change no result. */
  readonly tuning: RegExp;
}

const ANY = /^/;
const FLAG = /^(?:true|false|)$/i;
const ON = /^true$/i;
const OFF = /^false$/i;
const NUMBER = /^\d+$/;
const UTF8 = /^utf-?8(?:mb4)?$/i;
const WORD = /^\w+$/;
const ZONE = { test: (id: string) => /^local$/i.test(id) || findTimeZone(id) !== undefined };
const LOGIN = { user: ANY, password: ANY };

const KNOWN: Record<SqlDialectName, KnownOptions> = {
  postgresql: {
    honoured: {
      ...LOGIN,
      ssl: FLAG,
      sslmode: /^(?:disable|allow|prefer|require|verify-ca|verify-full)$/,
      sslfactory: /^org\.postgresql\.ssl\.(?:NonValidating|LibPQ|DefaultJavaSSL)Factory$/,
      sslrootcert: ANY,
      sslcert: ANY,
      sslkey: ANY,
      sslpassword: ANY,
      currentschema: ANY,
      applicationname: ANY,
      options: ANY,
      connecttimeout: NUMBER,
      readonly: FLAG,
      stringtype: /^(?:unspecified|varchar)$/i,
      targetservertype: /^any$/,
      characterencoding: UTF8,
      charset: UTF8,
      useunicode: ON,
    },
    tuning:
      /^(?:rewritebatchedinserts|prepare.*|prefer.*|defaultrowfetchsize|adaptivefetch.*|binarytransfer.*|tcp.*|.*buffersize|(?:socket|login|cancelsignal|sslresponse)timeout|log.*|autosave|cleanupsavepoints|assumeminserverversion|loadbalancehosts|hostrecheckseconds|databasemetadatacache.*|autoreconnect)$/,
  },
  mysql: {
    honoured: {
      ...LOGIN,
      usessl: FLAG,
      requiressl: FLAG,
      verifyservercertificate: FLAG,
      trustservercertificate: FLAG,
      sslmode: /^(?:disabled?|preferred|required|trust|verify[-_](?:ca|full|identity))$/i,
      serversslcert: ANY,
      servertimezone: ZONE,
      connectiontimezone: ZONE,
      characterencoding: UTF8,
      charactersetresults: UTF8,
      useunicode: FLAG,
      connectioncollation: /^utf8\w+$/,
      connecttimeout: NUMBER,
      sessionvariables: ANY,
      allowmultiqueries: FLAG,
      tinyint1isbit: FLAG,
      yearisdatetype: FLAG,
      zerodatetimebehavior: /^(?:convert_?to_?null|exception)$/i,
      jdbccomplianttruncation: FLAG,
      createdatabaseifnotexist: FLAG,
      allowpublickeyretrieval: FLAG,
      allowloadlocalinfile: OFF,
      uselegacydatetimecode: FLAG,
      usejdbccomplianttimezoneshift: FLAG,
      usetimezone: FLAG,
      useoldaliasmetadatabehavior: OFF,
    },
    tuning:
      /^(?:rewritebatchedstatements|autoreconnect.*|maxreconnects|failoverreadonly|initialtimeout|sockettimeout|cache.*|prepstmt.*|use(?:serverprepstmts|cursorfetch|compression|localsessionstate|localtransactionstate|bulkstmts|informationschema)|defaultfetchsize|tcp.*|elidesetautocommits|maintaintimestats|maxallowedpacket|nullcatalogmeanscurrent|nulldatabasemeanscurrent|nettimeoutforstreamingresults|permitmysqlscheme|log.*|profilesql)$/,
  },
  sqlite: {
    honoured: {
      ...LOGIN,
      journal_mode: WORD,
      synchronous: WORD,
      foreign_keys: WORD,
      busy_timeout: NUMBER,
      case_sensitive_like: WORD,
      recursive_triggers: WORD,
      mode: /^(?:ro|rwc)$/,
      date_class: /^text$/i,
    },
    tuning: /^(?:cache|cache_size|page_size|temp_store|mmap_size|shared_cache|transaction_mode)$/,
  },
  sqlserver: {
    honoured: {
      ...LOGIN,
      username: ANY,
      servername: ANY,
      instancename: ANY,
      port: NUMBER,
      portnumber: NUMBER,
      database: ANY,
      databasename: ANY,
      encrypt: /^(?:true|false|strict)$/i,
      trustservercertificate: FLAG,
      hostnameincertificate: ANY,
      applicationname: ANY,
      applicationintent: /^read(?:only|write)$/i,
      logintimeout: NUMBER,
      integratedsecurity: OFF,
      authentication: /^(?:sqlpassword|notspecified)$/i,
    },
    tuning:
      /^(?:selectmethod|responsebuffering|packetsize|sockettimeout|sendstringparametersasunicode|usebulkcopy.*|.*statementpooling.*|connectretry.*)$/,
  },
};

/** Why each of these options cannot be honoured, if any cannot. */
export function optionFaults(dialect: SqlDialectName, options: ReadonlyMap<string, string>): string[] {
  const { honoured, tuning } = KNOWN[dialect];
  return [...options].flatMap(([name, value]) => {
    if (Object.hasOwn(honoured, name)) {
      return honoured[name]!.test(value)
        ? []
        : `The connection option ${name} is not supported with the value "${value}".`;
    }
    if (tuning.test(name)) return [];
    return `The connection option ${name} is not supported. Remove it.${didYouMean(name, Object.keys(honoured))}`;
  });
}

export const isOn = (value: string | undefined): boolean => value !== undefined && !OFF.test(value);
export const isOff = (value: string | undefined): boolean => value !== undefined && OFF.test(value);
