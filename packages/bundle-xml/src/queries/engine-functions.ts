import fontoxpath, { type FunctionNameResolver } from 'fontoxpath';
import { decimalText, doubleText, normalizeSpace, substring } from './values.ts';

const STANDARD = 'http://www.w3.org/2005/xpath-functions';
const OURS = 'urn:headrace:functions';

/** A declared function has a fixed number of arguments, so `concat` is declared once for each up to this. */
const LONGEST_CONCAT = 12;

/** Our functions, by name and number of arguments. */
const ours = new Set<string>();

function register(name: string, types: string[], run: (...values: never[]) => string): void {
  ours.add(`${name}#${types.length}`);
  fontoxpath.registerCustomXPathFunction({ namespaceURI: OURS, localName: name }, types, 'xs:string', (_, ...values) =>
    run(...(values as never[])),
  );
}

const part = (text: string | null, start: number, length?: number): string => substring(text ?? '', start, length);

register('substring', ['xs:string?', 'xs:double'], part);
register('substring', ['xs:string?', 'xs:double', 'xs:double'], part);
register('normalize-space', ['xs:string?'], (text: string | null) => normalizeSpace(text ?? ''));
register('double-text', ['xs:numeric'], doubleText);
register('decimal-text', ['xs:numeric'], decimalText);

function declared(name: string, parameters: string[], body: string): string {
  ours.add(`${name}#${parameters.length}`);
  return `declare function h:${name}(${parameters.join()}) { ${body} };`;
}

function concat(count: number): string {
  const names = Array.from({ length: count }, (_, index) => `$v${index}`);
  const parameters = names.map((name) => `${name} as xs:anyAtomicType?`);
  return declared('concat', parameters, `h:string-join(fn:data((${names.join()})), "")`);
}

const ONE = '$v as xs:anyAtomicType?';
const MANY = '$all as xs:anyAtomicType*';

// These are XQuery, as a JavaScript function is not told the type of a number.
const declarations = [
  declared(
    'string',
    ['$v as item()?'],
    `if ($v instance of xs:double or $v instance of xs:float) then h:double-text($v)
    else if ($v instance of xs:decimal) then h:decimal-text($v) else fn:string($v)`,
  ),
  declared('string-join', [MANY, '$mark as xs:string'], 'fn:string-join($all ! h:string(.), $mark)'),
  declared('string-join', [MANY], 'h:string-join($all, "")'),
  ...Array.from({ length: LONGEST_CONCAT - 1 }, (_, index) => concat(index + 2)),
  // The engine takes the value of a node for a decimal here, and the average of integers for a double.
  declared('node-as-double', [ONE], 'if ($v instance of xs:untypedAtomic) then xs:double($v) else $v'),
  ...['abs', 'ceiling', 'floor', 'round', 'round-half-to-even'].map((name) =>
    declared(name, [ONE], `fn:${name}(h:node-as-double($v))`),
  ),
  ...['round', 'round-half-to-even'].map((name) =>
    declared(name, [ONE, '$digits as xs:integer'], `fn:${name}(h:node-as-double($v), $digits)`),
  ),
  declared('avg', [MANY], 'if ($all instance of xs:integer+) then fn:sum($all) div fn:count($all) else fn:avg($all)'),
];

fontoxpath.registerXQueryModule(`module namespace h = "${OURS}"; ${declarations.join('\n')}`);

const functionNameResolver: FunctionNameResolver = ({ prefix, localName }, arity) => {
  // Null leaves the prefix to the engine.
  if (prefix && prefix !== 'fn') return null as never;
  return { namespaceURI: ours.has(`${localName}#${arity}`) ? OURS : STANDARD, localName };
};

/** Options that make the engine call our functions in place of those that it gets wrong. */
export const replacedFunctions = { functionNameResolver, moduleImports: { headrace: OURS } };
