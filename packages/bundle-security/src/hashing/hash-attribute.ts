import { hash } from 'node:crypto';
import { defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.HashAttribute',
  summary: 'Makes one MD5 hash of the names and values of several attributes. NiFi 2 no longer has it.',
  properties: {
    target: property.text('Hash Value Attribute Key', {
      required: true,
      description: 'The attribute that gets the hash.',
    }),
  },
  dynamic: property.regex('An attribute to hash', {
    description: 'Its whole value must match. If there is a group, only the first is hashed.',
  }),
  relationships: ['success', 'failure'],

  create({ target, dynamic }) {
    const names = [target];
    const patterns = [...dynamic].sort(([a], [b]) => (a < b ? -1 : 1));
    return (flowFile, to) => {
      let text = '';
      for (const [name, regex] of patterns) {
        const value = flowFile.attribute(name);
        // As in NiFi, `.*` takes any value, even one of several lines.
        const match = value === undefined ? undefined : regex.pattern === '.*' ? [value] : regex.matchWhole(value);
        if (!match)
          return to.failure(flowFile, new Error(`The attribute "${name}" is missing, or does not match its pattern.`));
        const part = match[Math.min(regex.groupCount, 1)];
        text += name + (part?.trim() ? part : 'EMPTY');
      }
      to.success(flowFile.withValues(names, [hash('md5', text)]));
    };
  },
});
