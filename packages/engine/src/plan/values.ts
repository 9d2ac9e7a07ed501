import { parameterReferences, substituteParameters, type Evaluation, type Template } from '@headrace/expression';
import { ANNOTATION_DATA, type Component } from '@headrace/flow';
import {
  describeError,
  didYouMean,
  errorCode,
  MASK,
  plainText,
  redact,
  reveal,
  Secret,
  type ComponentDefinition,
  type FlowFile,
  type PerFlowFile,
  type ProblemCode,
  type Property,
} from '@headrace/sdk';
import type { Scope } from './scope.ts';

export type Report = (code: ProblemCode, message: string) => void;

export interface ComponentValues extends Record<string, unknown> {
  readonly dynamic: Map<string, unknown>;
}

export interface ValueSource {
  readonly component: Component;
  readonly definition: ComponentDefinition;
  readonly properties: ReadonlyMap<string, string | Secret>;
  readonly scope: Scope;
  readonly report: Report;
  /** Turns a reference into a placeholder for the service. It reports its own problems. */
  readonly findService: (reference: string, property: Property) => unknown;
}

/** Where an empty value means something. Elsewhere it reads as unset. */
const MAY_BE_EMPTY = ['text', 'regular expression'];
const LONGEST_QUOTE = 120;

export function problemCodeOf(error: unknown, otherwise: ProblemCode): ProblemCode {
  const code = errorCode(error);
  return code === 'unsupported-value' || code === 'missing-dependency' || code === 'unknown-type' ? code : otherwise;
}

/** Turns a component's text settings into the typed values that its `create` takes, and reports all that is wrong. */
export function readValues(source: ValueSource): ComponentValues {
  const { definition, properties, report } = source;
  const values: ComponentValues = { dynamic: new Map() };
  const declared = Object.entries(definition.properties);

  for (const [key, property] of declared) {
    const applies = isActive(property, source);
    const given = applies ? properties.get(property.name) : undefined;
    values[key] = readValue(applies ? property : { ...property, required: false }, given, values, source);
  }
  const names = declared.map(([, { name }]) => name);
  for (const [name, given] of properties) {
    if (names.includes(name)) continue;
    // NiFi's editors leave notes there on components that never read them.
    if (name === ANNOTATION_DATA) continue;
    if (definition.dynamic) {
      const value = readValue({ ...definition.dynamic, name }, given, values, source);
      if (value !== undefined) values.dynamic.set(name, value);
    } else {
      report('unknown-property', `There is no property "${name}".${didYouMean(name, names) || ' Remove it.'}`);
    }
  }
  return values;
}

function isActive(property: Property, source: ValueSource): boolean {
  return Object.entries(property.when ?? {}).every(([key, allowed]) => {
    const other = source.definition.properties[key];
    if (!other) throw new Error(`"${property.name}" depends on "${key}", which is not the key of a property`);
    const given = source.properties.get(other.name);
    const text = (given === undefined ? undefined : withParameters(given, other, source.scope)) || other.default;
    if (text === undefined || !isActive(other, source)) return false;
    try {
      return allowed.length === 0 || allowed.includes(other.choices ? String(other.parse(text, {})) : text);
    } catch {
      return false; // The other property reports its own bad value.
    }
  });
}

function withParameters(given: string | Secret, property: Property, scope: Scope): string | undefined {
  if (given instanceof Secret || property.name === ANNOTATION_DATA || !given.includes('#{')) return reveal(given);
  const lookup = (name: string): string | null => {
    const value = scope.parameters.get(name)?.value;
    return value == null ? null : reveal(value);
  };
  return substituteParameters(given, lookup, { expressions: property.expressions !== undefined }) ?? undefined;
}

function readValue(
  property: Property,
  given: string | Secret | undefined,
  siblings: ComponentValues,
  source: ValueSource,
): unknown {
  const { scope, report } = source;
  if (property.kind === 'tuning') return undefined;
  const references = typeof given === 'string' && given.includes('#{') ? parameterReferences(given) : [];
  const unknown = references.filter((name) => !scope.parameters.has(name));
  for (const name of unknown) {
    const hint = didYouMean(name, scope.parameters.keys()) || ` Give it with -p "${name}=VALUE".`;
    report(
      property.sensitive ? 'missing-secret' : 'unknown-parameter',
      `"${property.name}" uses the parameter "${name}", which is not defined.${hint}`,
    );
  }
  if (unknown.length > 0) return undefined;

  let text = given === undefined ? undefined : withParameters(given, property, scope);
  const unreadable = references.find(
    (name) =>
      scope.parameters.get(name)!.value instanceof Secret &&
      !(given instanceof Secret) &&
      text?.includes('#{') &&
      parameterReferences(text).includes(name),
  );
  if (unreadable !== undefined) {
    report(
      'invalid-value',
      `"${property.name}" uses the sensitive parameter "${unreadable}" inside an expression. Move it out of the \${…}.`,
    );
    return undefined;
  }
  if (text === '' && !MAY_BE_EMPTY.includes(property.kind)) text = undefined;
  text ??= property.default;
  if (text === undefined) {
    if (property.required) reportMissing(property, references[0], source);
    return undefined;
  }
  if (property.service) return source.findService(text, property);
  // A password that happens to hold `${` or `$$` is not an expression.
  const isLiteral = given instanceof Secret || (property.sensitive === true && !given?.includes('${'));
  try {
    if (!property.expressions) return parseValue(property, text, siblings);
    const template = isLiteral ? literal(text) : compileProperty(property, text, scope);
    if (property.expressions === 'flowfile') return perFlowFile(property, template, siblings);
    const evaluated = template.evaluate();
    if (evaluated === '' && text !== '' && MAY_BE_EMPTY.includes(property.kind) && !takesEmpty(property, siblings)) {
      reportEmptyExpression(property, text, source);
      return undefined;
    }
    if (evaluated !== '' || MAY_BE_EMPTY.includes(property.kind)) return parseValue(property, evaluated, siblings);
    if (property.default !== undefined)
      return parseValue(property, scope.compile(property.default).evaluate(), siblings);
    if (property.required) reportEmptyExpression(property, text, source);
  } catch (error) {
    report(problemCodeOf(error, 'invalid-value'), describeError(error));
  }
  return undefined;
}

function reportMissing(
  property: Property,
  parameter: string | undefined,
  { component, scope, report }: ValueSource,
): void {
  const isSecret = property.sensitive === true || scope.parameters.get(parameter ?? '')?.sensitive === true;
  const remedy =
    parameter === undefined
      ? `Set it with --set "${component.name}:${property.name}=${isSecret ? 'env{VARIABLE}' : 'VALUE'}".`
      : `Its parameter has no value: give it with -p "${parameter}=VALUE".`;
  report(isSecret ? 'missing-secret' : 'missing-property', `"${property.name}" is required. ${remedy}`);
}

function takesEmpty(property: Property, siblings: ComponentValues): boolean {
  try {
    property.parse('', siblings);
    return true;
  } catch {
    return false;
  }
}

/** Exports leave out the variables of outer groups and of NiFi's own files. */
function reportEmptyExpression(property: Property, text: string, source: ValueSource): void {
  const variable = /\$\{\s*['"]?([\w.-]+)['"]?\s*[:}]/.exec(text)?.[1];
  if (variable === undefined || property.sensitive) return reportMissing(property, undefined, source);
  source.report(
    'missing-property',
    `"${property.name}" is empty, as the variable "${variable}" is. Set it in the environment, or with --system-property "${variable}=VALUE".`,
  );
}

function literal(text: string): Template {
  return { resultType: 'string', source: text, constant: text, evaluate: () => text };
}

function compileProperty(property: Property, text: string, scope: Scope): Template {
  try {
    return scope.compile(text);
  } catch (error) {
    throw explain(`"${property.name}" has a bad expression`, error);
  }
}

function parseValue(property: Property, text: string, siblings: ComponentValues): unknown {
  try {
    return property.parse(text, siblings);
  } catch (error) {
    const shown = text.length > LONGEST_QUOTE ? `${redact(text).slice(0, LONGEST_QUOTE)}…` : redact(text);
    throw explain(`"${property.name}" cannot be ${property.sensitive ? MASK : JSON.stringify(shown)}`, error);
  }
}

const explain = (context: string, cause: unknown): Error =>
  Object.assign(new Error(`${context}: ${describeError(cause)}`, { cause }), { code: errorCode(cause) });

function perFlowFile(property: Property, template: Template, siblings: ComponentValues): PerFlowFile<unknown> {
  if (template.constant !== undefined) {
    const value = parseValue(property, template.constant, siblings);
    return Object.assign(() => value, { isConstant: true, template });
  }
  let lastText: string | undefined;
  let lastValue: unknown;
  const evaluate = (flowFile?: FlowFile, evaluation?: Evaluation): unknown => {
    const text = template.evaluate(flowFile, evaluation);
    if (text !== lastText) {
      lastValue = parseValue(property, text, siblings);
      lastText = text;
    }
    return lastValue;
  };
  const evaluateText = (flowFile?: FlowFile, evaluation?: Evaluation): string =>
    template.evaluate(flowFile, evaluation);
  return Object.assign(property.parse === plainText ? evaluateText : evaluate, { isConstant: false, template });
}
