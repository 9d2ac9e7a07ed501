import { defineProcessor } from '@headrace/sdk';
import { ScriptEnvironment, stateFor, templatesOf } from '../scripts/environment.ts';
import { locationsOf, scriptOf } from '../scripts/script.ts';
import { groovyComponent } from './groovy-component.ts';
import { groovyStep } from './groovy.ts';

const BUILT_RELATIONSHIP = /\bRelationship\s*\.\s*Builder\s*\((?:(?!\.build\s*\()[^])*?\.\s*name\s*\(\s*(["'])(.+?)\1/g;

/** From the text, so that validation needs no JVM and runs no script. */
const relationshipsIn = (text: string): string[] => [
  ...new Set(Array.from(text.replace(/^\s*\/\/.*/gm, '').matchAll(BUILT_RELATIONSHIP), (match) => match[2]!)),
];

export default defineProcessor({
  type: 'org.apache.nifi.processors.script.InvokeScriptedProcessor',
  summary: 'Runs the processor that a Groovy script leaves in the variable `processor`.',
  details: 'The script runs in a JVM of its own, with all the rights of the user.',
  differences: [
    'Its relationships are those that the script makes with `new Relationship.Builder()` and a literal name.',
    'The properties that the script describes are not validated.',
  ],
  input: 'allowed',
  effect: 'calls',
  ...groovyComponent,
  relationships: (values) => relationshipsIn(scriptOf(values, []).text),
  async create(values, context) {
    const script = scriptOf(values, locationsOf(values.modules));
    const environment = new ScriptEnvironment(context, templatesOf(values.dynamic), await stateFor(script, context));
    return groovyStep(script, environment, context, { invokes: true });
  },
});
