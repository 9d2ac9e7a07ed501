const LITERALS = /'[^']*'|"[^"]*"|`[^`]*`|--\s.*|\/\*(?!M?!)[^]*?\*\//g;
/** With these, databases disagree on where a literal or a comment ends, so nothing is taken for one. */
const AMBIGUOUS = /[\\#[]|\$\w*\$|\/\*(?:(?!\*\/)[^])*\/\*/;
const READS = /^[\s(]*(select|with|values|table|show|describe|use)\b/i;
const SESSION_SETTING = /^\s*set\b(?![^]*(global|persist|password|transaction|read_only|default role))/i;
const WRITES =
  /\b(insert|update|delete|merge|into|create|alter|drop|truncate|exec|execute|call|grant|revoke|deny|commit|nextval|setval|next\s+value)\b/i;

/** Whether SQL does nothing but query, as far as its words tell. In doubt it does more. */
export function isPlainRead(sql: string): boolean {
  const code = AMBIGUOUS.test(sql) ? sql : sql.replace(LITERALS, ' ');
  const statements = code.split(';').filter((statement) => statement.trim() !== '');
  return (
    !WRITES.test(code) && statements.every((statement) => READS.test(statement) || SESSION_SETTING.test(statement))
  );
}
