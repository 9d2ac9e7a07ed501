import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineProcessor, property } from '@headrace/sdk';
import { ScriptEnvironment, stateFor, templatesOf } from '../scripts/environment.ts';
import { bindingProperties, hasScript, scriptOf, scriptProperties } from '../scripts/script.ts';
import { findJava, groovyStep } from './groovy.ts';

function parseClassPath(text: string): string[] {
  const paths = text.split(/[;,]/).flatMap((path) => (path.trim() ? resolve(path.trim()) : []));
  const missing = paths.find((path) => !/[*?]/.test(path) && !existsSync(path));
  if (missing) throw new Error(`${missing} does not exist`);
  return paths;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.groovyx.ExecuteGroovyScript',
  summary: 'Runs a Groovy script, with a session, SQL connections and other services.',
  details: 'The script runs on real Groovy, in a JVM of its own, with all the rights of the user.',
  differences: [
    'The script is compiled when it first runs, not at validation.',
    '`RecordReader.` and `RecordWriter.` properties are refused.',
  ],
  input: 'allowed',
  effect: 'calls',
  properties: {
    ...scriptProperties,
    onFailure: property.oneOf('Failure Strategy', ['rollback', 'transfer to failure'], {
      description: 'What becomes of the FlowFiles that the script has taken, if it throws.',
      formerly: ['groovyx-failure-strategy', 'Failure strategy'],
      default: 'rollback',
    }),
    classPath: property.parsed('Additional Classpath', parseClassPath, {
      description: 'Jars and folders, separated by semicolons or commas. A file name may hold `*`.',
      formerly: ['groovyx-additional-classpath', 'Additional classpath'],
      expressions: 'environment',
    }),
  },
  dynamic: {
    ...bindingProperties,
    description: 'A property value for the script. `SQL.name` names a connection pool, and `CTL.name` any service.',
  },
  relationships: ['success', 'failure'],
  validate(values, validation) {
    hasScript(values, validation);
    for (const name of values.dynamic.keys())
      if (/^Record(Reader|Writer)\./.test(name))
        validation.error(
          `"${name}": a Groovy script cannot use record readers and writers. Convert to JSON before it.`,
          'unsupported-value',
        );
    findJava();
  },
  async create(values, context) {
    const script = scriptOf(values, values.classPath ?? []);
    const environment = new ScriptEnvironment(context, templatesOf(values.dynamic), await stateFor(script, context));
    for (const [name, { source }] of environment.properties) if (/^(SQL|CTL)\./.test(name)) environment.service(source);
    return groovyStep(script, environment, context, {
      extended: true,
      routesFailures: values.onFailure !== 'rollback',
    });
  },
});
