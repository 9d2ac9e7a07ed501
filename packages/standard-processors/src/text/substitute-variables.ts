import type { FlowFile } from '@headrace/sdk';

const MAX_DEPTH = 100;
const MAX_NESTED_LENGTH = 16 * 1024 * 1024;

/** Fills in `${name}` and `${name:-default}`, in attribute values too. `$${` stands for `${`; an unknown name stays. */
export function substituteVariables(text: string, flowFile: FlowFile): string {
  const values = new Map<string, string | undefined>();

  function resolve(variable: string, depth: number): string | undefined {
    const cut = variable.indexOf(':-');
    const value =
      cut < 0 ? flowFile.attribute(variable) : (flowFile.attribute(variable.slice(0, cut)) ?? variable.slice(cut + 2));
    if (value === undefined) return undefined;
    if (depth > MAX_DEPTH)
      throw new Error(`The attribute "${variable}" refers to itself, or nests more than ${MAX_DEPTH} deep.`);
    const filled = fill(value, depth + 1);
    if (filled.length > Math.max(value.length, MAX_NESTED_LENGTH))
      throw new Error(`The attribute "${variable}" expands to more than ${MAX_NESTED_LENGTH} characters.`);
    return filled;
  }

  function fill(template: string, depth: number): string {
    const end = template.lastIndexOf('}') + 1;
    const filled = template.slice(0, end).replace(/\$\$\{|\$\{([^}]*)\}/g, (reference, variable?: string) => {
      if (variable === undefined) return '${';
      if (!values.has(variable)) values.set(variable, resolve(variable, depth));
      return values.get(variable) ?? reference;
    });
    return filled + template.slice(end);
  }

  return fill(text, 0);
}
