/** A NiFi property value that reads as `text`, with no parameter and no expression in it. */
export function literal(text: string, allowsExpressions: boolean): string {
  if (!allowsExpressions) return text.replace(/(#+)(\{[^}]*\})/g, '$1$1$2');
  // Whether `$$` reads as `$` depends on what stands around it, so doubling would not do.
  return text.replace(/\$(?=[${]|$|#\{)|#(?=\{)/g, (sign) => `\${literal('${sign}')}`);
}

/** A property value that is meant as Expression Language. */
export class Expression {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}
