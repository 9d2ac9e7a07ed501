import {
  deleteMember,
  isJsonObject,
  members,
  setMember,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import { bySpecificity, starPattern } from '../spec/keys.ts';
import { SpecError, specObject, unexpected, within } from '../spec/spec-error.ts';
import { hashBucket } from './hash-order.ts';
import type { Operation } from './operation.ts';

interface Rule {
  readonly cardinality: 'ONE' | 'MANY' | undefined;
  readonly descend?: (value: JsonValue) => void;
}

export function compileCardinality(spec: JsonValue | undefined): Operation {
  const root = compileRule(specObject(spec));
  return (input) => {
    applyOutsideObject(root, input);
    return input;
  };
}

function cardinalityOf(spec: JsonValue): Rule['cardinality'] {
  if (spec !== 'ONE' && spec !== 'MANY') throw unexpected('"ONE" or "MANY"', spec);
  return spec;
}

function compileRule(spec: JsonValue): Rule {
  if (!isJsonObject(spec)) return { cardinality: cardinalityOf(spec) };
  if (members(spec).length === 0) throw new SpecError('an empty object changes nothing');
  let cardinality: Rule['cardinality'];
  const literals = new Map<string, Rule>();
  const stars: { key: string; pattern: RegExp | undefined; rule: Rule }[] = [];
  for (const [key, value] of members(spec)) {
    within(JSON.stringify(key), () => {
      if (key === '@') cardinality = cardinalityOf(value);
      else if (key.includes('@')) throw new SpecError('in a cardinality specification, @ must stand alone');
      else if (key.includes('*')) stars.push({ key, pattern: starPattern(key), rule: compileRule(value) });
      else literals.set(key, compileRule(value));
    });
  }
  stars.sort(bySpecificity);
  const ruleFor = (name: string): Rule | undefined =>
    literals.get(name) ?? stars.find(({ pattern }) => pattern?.test(name) ?? true)?.rule;

  const descend = (value: JsonValue): void => {
    if (isJsonObject(value)) applyToMembers(value, ruleFor);
    else if (Array.isArray(value)) value.forEach((item, index) => applyOutsideObject(ruleFor(String(index)), item));
  };
  return { cardinality, descend };
}

function applyOutsideObject(rule: Rule | undefined, value: JsonValue): void {
  if (rule?.cardinality === 'ONE' && rule.descend && !Array.isArray(value)) return;
  if (rule?.cardinality)
    throw new Error(`${rule.cardinality} applies to a member of an object, not to an item or the root.`);
  rule?.descend?.(value);
}

/** Jolt moves a member that it wraps in an array to the end of its object, and takes them in hash order. */
function applyToMembers(object: JsonObject, ruleFor: (name: string) => Rule | undefined): void {
  const all = members(object);
  const wrapped: { name: string; value: JsonValue; rule: Rule }[] = [];
  for (const [name, value] of all) {
    const rule = ruleFor(name);
    if (!rule) continue;
    if (rule.cardinality === 'MANY' && value !== null && !Array.isArray(value)) wrapped.push({ name, value, rule });
    else if (rule.cardinality === 'MANY') replace(object, name, value ?? [], rule);
    else if (rule.cardinality === undefined) rule.descend?.(value);
    else if (Array.isArray(value)) replace(object, name, value[0] ?? null, rule);
  }
  const ordered = wrapped
    .map((member) => ({ member, bucket: wrapped.length > 1 ? hashBucket(member.name, member.value, all.length) : 0 }))
    .sort((left, right) => left.bucket - right.bucket);
  for (const { member } of ordered) {
    deleteMember(object, member.name);
    replace(object, member.name, [member.value], member.rule);
  }
}

function replace(object: JsonObject, name: string, value: JsonValue, rule: Rule): void {
  setMember(object, name, value);
  rule.descend?.(value);
}
