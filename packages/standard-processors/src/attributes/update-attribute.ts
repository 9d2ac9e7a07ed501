import type { Evaluation, Template } from '@headrace/expression';
import { defineProcessor, property, type FlowFile, type State } from '@headrace/sdk';
import type { Rule, Rules } from './update-rules.ts';

const MATCHED_RULE = 'UpdateAttribute.matchedRule';

export default defineProcessor({
  type: 'org.apache.nifi.processors.attributes.UpdateAttribute',
  summary: 'Sets and removes attributes, always or by rules, and can remember values between FlowFiles.',
  details:
    'Every expression sees the FlowFile and the state as they were before this step. ' +
    "A matching rule's value replaces the basic one, and a later rule's an earlier one's.",
  differences: ['Nothing goes to `set state fail`: state commits with the transaction, or the transaction rolls back.'],
  properties: {
    remove: property.regex('Delete Attributes Expression', {
      description: 'Removes each incoming attribute whose whole name matches, even if this step also sets it.',
      expressions: 'flowfile',
    }),
    storeState: property.oneOf('Store State', ['Do not store state', 'Store state locally'], {
      description: 'Whether each value that is set is also kept for `getStateValue`.',
      default: 'Do not store state',
    }),
    initialValue: property.text('Stateful Variables Initial Value', {
      description: 'What `getStateValue` gives for an attribute that has not been set yet.',
      required: true,
      when: { storeState: ['Store state locally'] },
    }),
    cacheSize: property.tuning('Cache Value Lookup Cache Size', { formerly: 'canonical-value-lookup-cache-size' }),
    rulesXml: property.text('Annotation Data', { description: "The rules of NiFi's Advanced editor, as XML." }),
  },
  dynamic: property.text('An attribute to set', { expressions: 'flowfile' }),
  relationships: ({ storeState }) =>
    storeState === 'Do not store state' ? ['success'] : ['success', 'set state fail'],
  writes: { [MATCHED_RULE]: 'The name of the last rule that was applied.' },

  async validate({ rulesXml }, validation) {
    await loadRules(rulesXml, (text) => validation.compile(text));
  },

  async create({ remove, storeState, initialValue, rulesXml, dynamic }, context) {
    const basic = new Map([...dynamic].map(([name, value]) => [name, value.template]));
    const { rules, clones } = await loadRules(rulesXml, (text) => context.compile(text));
    const state = storeState === 'Store state locally' ? await context.state() : undefined;
    const settable = new Set([basic, ...rules.map(({ actions }) => actions)].flatMap((actions) => [...actions.keys()]));
    const evaluation: Evaluation | undefined = state && {
      state: (key) => state.get(key) ?? (settable.has(key) ? initialValue : undefined),
    };

    const basicActions = actionsOf(basic, []);
    const ruleActions = new Map(rules.map((rule) => [rule, actionsOf(basic, [rule])]));

    function update(flowFile: FlowFile, names: readonly string[], values: readonly string[]): FlowFile {
      const updated = flowFile.withValues(names, values);
      if (!remove) return updated;
      const pattern = remove(flowFile);
      return updated.withoutAttributes(flowFile.attributeNames().filter((name) => pattern.matches(name)));
    }

    if (rules.length === 0 && !state) {
      const { names, templates } = basicActions;
      return (flowFile, to) => to.success(update(flowFile, names, evaluateAll(templates, flowFile, undefined)));
    }

    function chooseActions(flowFile: FlowFile): Actions[] {
      const matched = rules.filter(({ conditions }) =>
        conditions.every((condition) => condition.evaluate(flowFile, evaluation) === 'true'),
      );
      if (matched.length === 0) return [basicActions];
      return clones || matched.length === 1
        ? matched.map((rule) => ruleActions.get(rule)!)
        : [actionsOf(basic, matched)];
    }

    return (flowFile, to) => {
      // All are evaluated before any state changes.
      const results = chooseActions(flowFile).map(({ names, templates }, index) => {
        const target = index === 0 ? flowFile : flowFile.child();
        return { target, names, values: evaluateAll(templates, target, evaluation) };
      });
      for (const { target, names, values } of results) {
        if (state) remember(state, names, values);
        to.success(update(target, names, values));
      }
    };
  },
});

interface Actions {
  readonly names: readonly string[];
  readonly templates: readonly Pick<Template, 'evaluate'>[];
}

async function loadRules(xml: string | undefined, compile: (text: string) => Template): Promise<Rules> {
  if (!xml?.trim()) return { rules: [], clones: false };
  const { compileRules } = await import('./update-rules.ts');
  return compileRules(xml, compile);
}

function actionsOf(basic: ReadonlyMap<string, Template>, matched: readonly Rule[]): Actions {
  const all = new Map<string, Pick<Template, 'evaluate'>>([
    ...basic,
    ...matched.flatMap(({ actions }) => [...actions]),
  ]);
  const last = matched.at(-1);
  if (last) all.set(MATCHED_RULE, { evaluate: () => last.name });
  return { names: [...all.keys()], templates: [...all.values()] };
}

function evaluateAll(
  templates: Actions['templates'],
  flowFile: FlowFile,
  evaluation: Evaluation | undefined,
): string[] {
  const values = new Array<string>(templates.length);
  for (let index = 0; index < values.length; index++) values[index] = templates[index]!.evaluate(flowFile, evaluation);
  return values;
}

function remember(state: State, names: readonly string[], values: readonly string[]): void {
  for (const [index, name] of names.entries()) if (name !== MATCHED_RULE) state.set(name, values[index]!);
}
