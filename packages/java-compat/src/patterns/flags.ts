/** The flags of `java.util.regex.Pattern`. */
export interface RegexFlags {
  readonly caseInsensitive?: boolean;
  readonly multiline?: boolean;
  readonly dotAll?: boolean;
  readonly unicodeCase?: boolean;
  readonly unicodeCharacterClass?: boolean;
  readonly unixLines?: boolean;
  readonly comments?: boolean;
  readonly literal?: boolean;
  readonly canonicalEquivalence?: boolean;
}
