import { readFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { Extensions, type ProcessorContext, type Step } from '@headrace/sdk';
import { ConnectionPool } from '@headrace/sdk/pool';
import { cacheFolder, fillOnce, groovySources } from '../assets.ts';
import { hostedStep, processorHost } from '../host/hosted-step.ts';
import { findProgram, runTool } from '../host/programs.ts';
import type { HostSettings, Request } from '../host/script-host.ts';
import type { ScriptEnvironment, Texts } from '../scripts/environment.ts';
import type { Language } from '../scripts/languages.ts';
import { filesIn, type Script } from '../scripts/script.ts';
import { expandClassPath, Jars } from './jars.ts';

export const findJava = (): string =>
  findProgram(
    'java',
    process.env.JAVA_HOME && join(process.env.JAVA_HOME, 'bin', 'java'),
    'Groovy needs Java 17 or later. Set JAVA_HOME, or put java on the PATH.',
  );

/** The host is Groovy source, so that it needs no JDK. It is compiled once for each Groovy release. */
async function compiledHost(core: readonly string[]): Promise<string> {
  const sources = filesIn(groovySources);
  const folder = cacheFolder('groovy', [basename(core[0]!), sources.map((file) => readFileSync(file, 'utf8'))]);
  const compiler = [
    '-XX:TieredStopAtLevel=1',
    '-XX:+UseSerialGC',
    '-Dgroovy.target.bytecode=17',
    '-cp',
    core.join(delimiter),
    'org.codehaus.groovy.tools.FileSystemCompiler',
  ];
  await fillOnce(folder, (partial) =>
    runTool(
      findJava(),
      [...compiler, '--encoding=UTF-8', '-d', partial, ...sources],
      'The Groovy host did not compile',
    ),
  );
  return folder;
}

/** Finds or fetches the jars, so that a missing one stops the flow before it reads any data. */
export async function groovyHost(
  given: Script,
  environment: ScriptEnvironment,
  start: Request['message'],
): Promise<HostSettings> {
  const script = { ...given, modules: expandClassPath(given.modules) };
  const jars = new Jars(environment.context.facility(Extensions));
  const { core, others } = await jars.forScript(script);
  return {
    language: 'Groovy',
    start: { ...start, script },
    async command() {
      const classPath = [await compiledHost(core), ...core, ...others].join(delimiter);
      // The JVM's own warnings go to its standard output unless told otherwise, and that carries the frames.
      const quiet = ['-Xlog:disable', '-XX:+DisplayVMOutputToStderr'];
      return {
        path: findJava(),
        args: [...quiet, '-XX:+UseSerialGC', '-Dfile.encoding=UTF-8', '-cp', classPath, 'headrace.Host'],
      };
    },
    calls: {
      async jdbc(_, id: string, attributes: Texts) {
        const service = environment.service(id);
        if (!service.provides(ConnectionPool)) throw new Error(`The service "${service.name}" is no connection pool.`);
        const { jdbc } = ((await service.get()) as ConnectionPool).database({ attribute: (name) => attributes[name] });
        const properties = {
          ...Object.fromEntries(jdbc.properties),
          user: jdbc.user,
          password: jdbc.password?.reveal(),
        };
        return {
          url: jdbc.url,
          driverClass: jdbc.driverClass,
          jars: await jars.forDriver(jdbc, script.modules),
          properties,
        };
      },
    },
  };
}

/** `extended` gives it what ExecuteGroovyScript has beyond ExecuteScript; with `invokes`, the script makes a processor. */
export async function groovyStep(
  script: Script,
  environment: ScriptEnvironment,
  context: ProcessorContext,
  options: { extended?: boolean; invokes?: boolean; routesFailures?: boolean } = {},
): Promise<Step> {
  const settings = await groovyHost(script, environment, { op: 'script', ...options });
  return hostedStep(processorHost(settings, environment, context), environment, context);
}

export const groovy: Language = { check: findJava, step: groovyStep };
