import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HeadraceError, type Extensions } from '@headrace/sdk';
import type { JdbcSettings } from '@headrace/sdk/pool';
import { filesIn, type Script } from '../scripts/script.ts';

/** The release that NiFi 2.9 has. */
const GROOVY_VERSION = '5.0.5';

/** Those with no pattern add methods to Java's classes, so nothing in a script tells whether it needs them. */
const MODULES: Readonly<Record<string, RegExp | undefined>> = {
  'groovy-json': undefined,
  'groovy-sql': undefined,
  'groovy-dateutil': undefined,
  'groovy-datetime': undefined,
  'groovy-nio': undefined,
  'groovy-xml': /groovy\.(xml|text)|Xml(Slurper|Parser)/,
  'groovy-templates': /groovy\.text/,
};

/** Libraries that NiFi's scripts find on their class path, by the package that shows their use. */
const LIBRARIES = {
  'org.apache.commons.io': 'commons-io:commons-io:2.18.0',
  'org.apache.commons.lang3': 'org.apache.commons:commons-lang3:3.18.0',
  'org.apache.commons.codec': 'commons-codec:commons-codec:1.18.0',
  '@Grab': 'org.apache.ivy:ivy:2.5.3',
};

/** By the package of the driver's class. */
const DRIVERS = {
  'org.postgresql.': 'org.postgresql:postgresql:42.7.7',
  'com.mysql.': 'com.mysql:mysql-connector-j:8.4.0',
  'org.mariadb.': 'org.mariadb.jdbc:mariadb-java-client:3.5.3',
  'org.sqlite.': 'org.xerial:sqlite-jdbc:3.50.3.0',
  'com.microsoft.sqlserver.': 'com.microsoft.sqlserver:mssql-jdbc:12.10.1.jre11',
};

const isJar = (file: string): boolean => file.endsWith('.jar');

/** A folder stands for itself and for the jars in it, as does `folder/*.jar`. */
export function expandClassPath(locations: readonly string[]): string[] {
  return locations.flatMap((location) => {
    if (/[*?]/.test(basename(location))) {
      const pattern = basename(location)
        .replace(/[^\w*?]/g, '\\$&')
        .replaceAll('?', '.')
        .replaceAll('*', '.*');
      return filesIn(dirname(location)).filter((file) => new RegExp(`^${pattern}$`).test(basename(file)));
    }
    return statSync(location).isDirectory() ? [location, ...filesIn(location).filter(isJar)] : [location];
  });
}

/** Finds jars in the extension directories, in any version, and has the extension client fetch those that are not. */
export class Jars {
  private readonly extensions: Extensions;
  private readonly present: readonly string[];

  constructor(extensions: Extensions | undefined) {
    if (!extensions)
      throw new HeadraceError('missing-dependency', 'Groovy needs extension directories, and this host has none.');
    this.extensions = extensions;
    const { GROOVY_HOME } = process.env;
    this.present = [...extensions.directories, ...(GROOVY_HOME ? [join(GROOVY_HOME, 'lib')] : [])]
      .flatMap(filesIn)
      .filter(isJar);
  }

  /** `core` is what the host itself needs. All Groovy modules are of one version. */
  async forScript(script: Script): Promise<{ core: string[]; others: string[] }> {
    const installed = this.present.map((file) => /\bgroovy-([4-9]\.[\d.]+)\.jar$/.exec(file)?.[1]).filter(Boolean);
    const version = installed.includes(GROOVY_VERSION) ? GROOVY_VERSION : (installed.at(-1) ?? GROOVY_VERSION);
    const module = async (name: string): Promise<string> =>
      this.present.find((file) => file.endsWith(`${name}-${version}.jar`)) ??
      this.extensions.fetchJar(`org.apache.groovy:${name}:${version}`);
    const modules = Object.entries(MODULES);
    const core = [
      await module('groovy'),
      ...(await Promise.all(modules.flatMap(([name, use]) => (use ? [] : module(name))))),
    ];
    const named = await Promise.all([
      ...modules.flatMap(([name, use]) => (use?.test(script.text) ? module(name) : [])),
      ...Object.entries(LIBRARIES).flatMap(([use, jar]) =>
        script.text.includes(use) ? this.anyVersionOf(jar, script.modules) : [],
      ),
    ]);
    // NiFi's own classes would clash with the host's.
    const usable = this.present.filter((file) =>
      /\bgroovy-/.test(basename(file)) ? file.endsWith(`-${version}.jar`) : !/\bnifi-/.test(basename(file)),
    );
    return {
      core,
      others: [...new Set([...script.modules, ...named, ...usable])].filter((file) => !core.includes(file)),
    };
  }

  /** An exported flow names the driver's place on another machine, so a missing one is passed over. */
  async forDriver({ driverClass, driverLocations }: JdbcSettings, classPath: readonly string[]): Promise<string[]> {
    const paths = driverLocations.map((location) =>
      location.startsWith('file:') ? fileURLToPath(location) : location,
    );
    const given = expandClassPath(paths.filter((path) => existsSync(path)));
    const known = Object.entries(DRIVERS).find(([prefix]) => driverClass.startsWith(prefix));
    return given.length > 0 || !known ? given : [await this.anyVersionOf(known[1], classPath)];
  }

  private async anyVersionOf(coordinates: string, classPath: readonly string[]): Promise<string> {
    const artifact = coordinates.split(':')[1]!.replace(/-j$/, '-j(ava)?');
    const name = new RegExp(`\\b${artifact}-\\d`);
    return (
      [...classPath, ...this.present].find((file) => name.test(basename(file))) ?? this.extensions.fetchJar(coordinates)
    );
  }
}
