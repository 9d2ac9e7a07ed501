import { defineProcessor, property } from '@headrace/sdk';
import { ScriptEnvironment, stateFor, templatesOf } from './environment.ts';
import { languages } from './languages.ts';
import { bindingProperties, hasScript, locationsOf, moduleProperty, scriptOf, scriptProperties } from './script.ts';

const NO_SUCH_LANGUAGE = 'scripts can be in JavaScript, TypeScript, Python or Groovy';

export default defineProcessor({
  type: 'org.apache.nifi.processors.script.ExecuteScript',
  summary: 'Runs a script in JavaScript, TypeScript, Python or Groovy, with a session to take and send FlowFiles.',
  details: 'A script runs with all the rights of the user. If it throws, the transaction rolls back.',
  differences: [
    'JavaScript runs on Node.js and Python on CPython 3, each with stand-ins for the Java classes that scripts commonly use.',
    'A script that leaves its input waiting fails the transaction. NiFi runs it again, without end.',
  ],
  input: 'allowed',
  effect: 'calls',
  properties: {
    language: property.oneOf(
      'Script Engine',
      { ECMAScript: 'JavaScript', TypeScript: 'TypeScript', python: 'Jython', Groovy: 'Groovy' },
      {
        description: 'The language: `ECMAScript` (or `JavaScript`), `TypeScript`, `python` or `Groovy`.',
        formerly: 'Script Language',
        required: true,
        unsupported: { Clojure: NO_SUCH_LANGUAGE, lua: NO_SUCH_LANGUAGE, ruby: NO_SUCH_LANGUAGE },
      },
    ),
    ...scriptProperties,
    modules: moduleProperty,
  },
  dynamic: bindingProperties,
  relationships: ['success', 'failure'],
  async validate(values, validation) {
    if (!hasScript(values, validation)) return;
    await (await languages[values.language]()).check(scriptOf(values, locationsOf(values.modules)));
  },
  async create(values, context) {
    const script = scriptOf(values, locationsOf(values.modules));
    const environment = new ScriptEnvironment(context, templatesOf(values.dynamic), await stateFor(script, context));
    return (await languages[values.language]()).step(script, environment, context);
  },
});
