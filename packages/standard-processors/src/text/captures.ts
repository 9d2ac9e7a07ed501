import { interned } from '@headrace/expression';
import type { JavaRegex, RegexMatch } from '@headrace/java-compat';

export interface CaptureRules {
  readonly maxLength: number;
  readonly includeWhole: boolean;
  readonly repeat: boolean;
  readonly named: boolean;
}

export interface Captured {
  readonly names: readonly string[];
  readonly values: readonly string[];
}

/** The attributes that one match gives, and the group for each. */
interface Layout {
  readonly names: readonly string[];
  readonly groups: readonly number[];
}

function layoutOf(key: string, regex: JavaRegex, { includeWhole, named }: CaptureRules, round: number): Layout {
  const { groupCount, groupNames } = regex;
  const entries: [name: string, group: number][] = [];
  if (includeWhole && round === 0) entries.push([named ? key : `${key}.0`, 0]);
  if (named) {
    for (const [name, group] of groupNames)
      entries.push([round === 0 ? `${key}.${name}` : `${key}.${name}.${round}`, group]);
  } else {
    for (let group = 1; group <= groupCount; group++) entries.push([`${key}.${round * groupCount + group}`, group]);
    if (round === 0 && groupCount > 0) entries.push([key, 1]);
  }
  return {
    names: entries.map(([name]) => (round === 0 ? interned(name) : name)),
    groups: entries.map(([, group]) => group),
  };
}

function truncated(value: string, length: number): string {
  return value.length <= length ? value : value.slice(0, value.codePointAt(length - 1)! > 0xffff ? length - 1 : length);
}

/** Gives the attributes that one of ExtractText's patterns finds in a text. A group that is empty gives none. */
export function compileCapture(
  key: string,
  regex: JavaRegex,
  rules: CaptureRules,
): (text: string) => Captured | undefined {
  const { maxLength, repeat, named } = rules;
  // Without groups the numbering never moves on, so each match replaces the one before.
  const isUnnumbered = !named && regex.groupCount === 0;
  const first = layoutOf(key, regex, rules, 0);

  function read(match: RegexMatch, { names, groups }: Layout): Captured {
    const values = new Array<string>(groups.length);
    let hasGaps = false;
    for (let index = 0; index < groups.length; index++) {
      const value = match[groups[index]!] ?? '';
      values[index] = named && groups[index] === 0 ? value : truncated(value, maxLength);
      hasGaps ||= value === '';
    }
    if (!hasGaps) return { names, values };
    const isKept = (_: string, index: number): boolean => values[index] !== '' || (named && groups[index] === 0);
    return { names: names.filter(isKept), values: values.filter(isKept) };
  }

  function readAll(text: string): Captured {
    const rounds = regex
      .all(text)
      .map((match, round) => read(match, round === 0 || isUnnumbered ? first : layoutOf(key, regex, rules, round)));
    return { names: rounds.flatMap(({ names }) => names), values: rounds.flatMap(({ values }) => values) };
  }

  return (text) => {
    const match = repeat ? undefined : regex.exec(text);
    const captured = repeat ? readAll(text) : match && read(match, first);
    return captured?.names.length ? captured : undefined;
  };
}
