import { defineService, didYouMean, property } from '@headrace/sdk';
import { compileSchema, JsonSchemaRegistry, parsePlainJson, schemaVersion, type SchemaCheck } from './json-schema.ts';

function checkedJson(text: string): string {
  parsePlainJson(text);
  return text;
}

export default defineService({
  type: 'org.apache.nifi.schemaregistry.services.StandardJsonSchemaRegistry',
  summary: 'Holds JSON Schemas by name, for ValidateJson.',
  provides: [JsonSchemaRegistry],
  properties: { version: schemaVersion },
  dynamic: property.parsed('Schema name', checkedJson, { description: 'The text of the schema.' }),

  validate({ dynamic }, validation) {
    if (dynamic.size === 0) validation.error('Add a property for each schema, with its name and its text.');
  },

  async create({ version, dynamic }) {
    const checks = new Map<string, SchemaCheck>();
    for (const [name, text] of dynamic) checks.set(name, await compileSchema(text, version));
    return {
      get(name: string): SchemaCheck {
        const check = checks.get(name);
        if (!check) throw new Error(`There is no JSON Schema "${name}".${didYouMean(name, checks.keys())}`);
        return check;
      },
    };
  },
});
