import { substituteParameters, type Template } from '@headrace/expression';
import { SaxesParser } from 'saxes';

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

interface Element {
  readonly name: string;
  readonly children: Element[];
  text: string;
}

/** Compiles the XML that NiFi's Advanced editor writes. Throws one error that names every faulty rule. */
export function compileRules(xml: string, compile: (text: string) => Template): Rules {
  const criteria = parseXml(xml);
  const policy = textOf(criteria, 'flowFilePolicy')?.trim() ?? 'USE_CLONE';
  if (policy !== 'USE_CLONE' && policy !== 'USE_ORIGINAL') {
    throw new Error(`The rules' flowFilePolicy is "${policy}". Use USE_CLONE or USE_ORIGINAL.`);
  }
  const problems: string[] = [];
  const rules = childrenOf(criteria, 'rules').flatMap((element, index) => {
    try {
      return compileRule(element, (text) => compile(withParametersAsExpressions(text)));
    } catch (error) {
      problems.push(`Rule "${textOf(element, 'name') ?? index + 1}": ${(error as Error).message}`);
      return [];
    }
  });
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return { clones: policy === 'USE_CLONE', rules };
}

function compileRule(rule: Element, compile: (text: string) => Template): Rule {
  const conditions = childrenOf(rule, 'conditions').map((condition) => {
    const template = compile(requiredText(condition, 'expression').trim());
    if (template.resultType === 'boolean') return template;
    throw new Error(`The condition ${template.source} must be one expression that gives true or false.`);
  });
  const actions = childrenOf(rule, 'actions').map(
    (action) => [requiredText(action, 'attribute'), compile(requiredText(action, 'value'))] as const,
  );
  if (conditions.length === 0 || actions.length === 0) throw new Error('A rule needs a condition and an action.');
  return { name: requiredText(rule, 'name'), conditions, actions: new Map(actions) };
}

/** Parameters cannot be filled in before the XML is read, so the expression compiler does it. */
const withParametersAsExpressions = (text: string): string =>
  substituteParameters(text, (name) => `\${#{'${name}'}}`, { expressions: true }) ?? '';

const childrenOf = (parent: Element, name: string): Element[] => parent.children.filter((child) => child.name === name);

const textOf = (parent: Element, name: string): string | undefined => childrenOf(parent, name)[0]?.text;

function requiredText(parent: Element, name: string): string {
  const text = textOf(parent, name);
  if (text === undefined) throw new Error(`<${parent.name}> lacks <${name}>.`);
  return text;
}

function parseXml(xml: string): Element {
  const open: Element[] = [{ name: '', children: [], text: '' }];
  const addText = (text: string): void => void (open.at(-1)!.text += text);
  const parser = new SaxesParser();
  parser.on('opentag', ({ name }) => {
    const element = { name, children: [], text: '' };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', (cause) => {
    throw new Error(`The rules in "Annotation Data" are not well-formed XML, at ${cause.message}`);
  });
  parser.write(xml.trim()).close();
  return open[0]!.children[0]!;
}
