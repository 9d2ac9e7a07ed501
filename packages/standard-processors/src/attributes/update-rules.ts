import { substituteParameters, type Template } from '@headrace/expression';
import { parseXml, type XmlElement } from '@headrace/sdk/xml';

export interface Rule {
  readonly name: string;
  /** All must hold. */
  readonly conditions: readonly Template[];
  /** The value for each attribute. */
  readonly actions: ReadonlyMap<string, Template>;
}

export interface Rules {
  /** Each rule that matches gets a FlowFile of its own. */
  readonly clones: boolean;
  readonly rules: readonly Rule[];
}

/** Compiles the XML that NiFi's Advanced editor writes. Throws one error that names every faulty rule. */
export function compileRules(xml: string, compile: (text: string) => Template): Rules {
  const criteria = parseRules(xml);
  const policy = criteria.text('flowFilePolicy')?.trim() ?? 'USE_CLONE';
  if (policy !== 'USE_CLONE' && policy !== 'USE_ORIGINAL') {
    throw new Error(`The rules' flowFilePolicy is "${policy}". Use USE_CLONE or USE_ORIGINAL.`);
  }
  const problems: string[] = [];
  const rules = criteria.children('rules').flatMap((element, index) => {
    try {
      return compileRule(element, (text) => compile(withParametersAsExpressions(text)));
    } catch (error) {
      problems.push(`Rule "${element.text('name') ?? index + 1}": ${(error as Error).message}`);
      return [];
    }
  });
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return { clones: policy === 'USE_CLONE', rules };
}

function compileRule(rule: XmlElement, compile: (text: string) => Template): Rule {
  const conditions = rule.children('conditions').map((condition) => {
    const template = compile(requiredText(condition, 'expression').trim());
    if (template.resultType === 'boolean') return template;
    throw new Error(`The condition ${template.source} must be one expression that gives true or false.`);
  });
  const actions = rule
    .children('actions')
    .map((action) => [requiredText(action, 'attribute'), compile(requiredText(action, 'value'))] as const);
  if (conditions.length === 0 || actions.length === 0) throw new Error('A rule needs a condition and an action.');
  return { name: requiredText(rule, 'name'), conditions, actions: new Map(actions) };
}

/** Parameters cannot be filled in before the XML is read, so the expression compiler does it. */
const withParametersAsExpressions = (text: string): string =>
  substituteParameters(text, (name) => `\${#{'${name}'}}`, { expressions: true }) ?? '';

function requiredText(parent: XmlElement, name: string): string {
  const text = parent.text(name);
  if (text === undefined) throw new Error(`<${parent.name}> lacks <${name}>.`);
  return text;
}

function parseRules(xml: string): XmlElement {
  try {
    return parseXml(xml);
  } catch (error) {
    throw new Error(`The rules in "Annotation Data" are not well-formed XML, at ${(error as Error).message}`);
  }
}
