import { property, type Validation } from '@headrace/sdk';
import { bindingProperties, hasScript, moduleProperty, scriptProperties } from '../scripts/script.ts';
import { findJava } from './groovy.ts';

const OTHER_LANGUAGES = ['Clojure', 'ECMAScript', 'lua', 'python', 'ruby'];

/** What is declared alike for each component whose script makes an object of a NiFi interface. */
export const groovyComponent = {
  properties: {
    language: property.oneOf('Script Engine', ['Groovy'], {
      description: 'The language.',
      formerly: 'Script Language',
      default: 'Groovy',
      unsupported: Object.fromEntries(OTHER_LANGUAGES.map((name) => [name, 'its script must be in Groovy'])),
    }),
    ...scriptProperties,
    modules: moduleProperty,
  },
  dynamic: bindingProperties,
  validate(values: Parameters<typeof hasScript>[0], validation: Validation): void {
    hasScript(values, validation);
    findJava();
  },
};
