import { JsonSyntaxError, parseJson } from '@headrace/expression/json';
import {
  decodeText,
  didYouMean,
  parseResources,
  property,
  type FlowFile,
  type Validation,
  type Values,
} from '@headrace/sdk';
import { compileJolt, operationOfClass } from './compile-jolt.ts';
import { FUNCTIONS } from './functions/by-name.ts';
import type { Operation } from './operations/operation.ts';
import { sortMembers } from './operations/sort.ts';
import { remembering } from './remembering.ts';

const TRANSFORMS = {
  'jolt-transform-chain': 'Chain',
  'jolt-transform-shift': 'Shift',
  'jolt-transform-default': 'Default',
  'jolt-transform-remove': 'Remove',
  'jolt-transform-card': 'Cardinality',
  'jolt-transform-sort': 'Sort',
  'jolt-transform-modify-default': 'Modify - Default',
  'jolt-transform-modify-overwrite': 'Modify - Overwrite',
  'jolt-transform-modify-define': 'Modify - Define',
  'jolt-transform-custom': 'Custom',
};

interface Specification {
  readonly text: string;
  /** What follows the JSON, such as a bracket too many. NiFi overlooks it, so working flows have it. */
  readonly excess: string;
  readonly apply: Operation;
}

const SORTING: Specification = { text: '', excess: '', apply: sortMembers };

const specificationsFor = remembering((operation: string) =>
  remembering((text: string) => compileSpecification(operation, text)),
);

function compileSpecification(operation: string, text: string, excess = ''): Specification {
  try {
    return { text, excess, apply: compileJolt(operation, parseJson(text, { comments: true })) };
  } catch (error) {
    if (!(error instanceof JsonSyntaxError) || error.code !== 'data-loss') throw error;
    return compileSpecification(operation, text.slice(0, error.position), text.slice(error.position));
  }
}

function parseSpecification(
  value: string,
  { transform, customClass }: Readonly<Record<string, unknown>>,
): Specification {
  const operation = (customClass ??
    String(transform).replace('jolt-transform-', '').replace('card', 'cardinality')) as string;
  if (operation === 'sort') return SORTING;
  const text = /^\s*[[{]/.test(value)
    ? value
    : decodeText(parseResources(value, { text: true }).asResource().readSync());
  return specificationsFor(operation)(text);
}

export const joltProperties = {
  transform: property.oneOf('Jolt Transform', TRANSFORMS, {
    default: 'jolt-transform-chain',
    formerly: ['jolt-transform', 'jolt-record-transform', 'Jolt Transformation DSL'],
    description: 'The operation that the specification is for. A chain is a list of operations.',
  }),
  customClass: property.parsed('Custom Transformation Class Name', operationOfClass, {
    required: true,
    when: { transform: ['jolt-transform-custom'] },
    formerly: ['jolt-custom-class', 'jolt-record-custom-class'],
    description: "One of Jolt's own classes. Other Java classes cannot be loaded.",
  }),
  customModules: property.unsupported('Custom Module Directory', 'Headrace cannot load Java classes.', {
    when: { transform: ['jolt-transform-custom'] },
    formerly: ['jolt-custom-modules', 'jolt-record-custom-modules'],
  }),
  specification: property.parsed('Jolt Specification', parseSpecification, {
    expressions: 'flowfile',
    formerly: ['jolt-spec', 'jolt-record-spec'],
    description:
      'The specification as JSON, which may have comments, or the path of a file that holds it. Sort needs none.',
  }),
  cacheSize: property.tuning('Transform Cache Size', { formerly: 'jolt-record-transform-cache-size' }),
};

type JoltValues = Omit<Values<typeof joltProperties>, 'dynamic'>;

export function validateJolt({ transform, specification }: JoltValues, validation: Validation): void {
  if (!specification && transform !== 'jolt-transform-sort')
    validation.error('Set Jolt Specification: only Sort needs none.');
  if (!specification?.isConstant) return;
  const { text, excess } = specification();
  if (excess)
    validation.warn(
      `${JSON.stringify(excess.slice(0, 40))} follows the end of the Jolt specification, and has no effect.`,
    );
  for (const [, name = ''] of text.matchAll(/"=(\w+)[("]/g)) {
    if (FUNCTIONS.has(name)) continue;
    validation.warn(`Jolt has no function ${name}, and skips the call.${didYouMean(name, [...FUNCTIONS.keys()])}`);
  }
}

export function operationFor({ specification }: JoltValues): (flowFile: FlowFile) => Operation {
  const constant = specification === undefined ? SORTING : specification.isConstant && specification();
  return (flowFile) => (constant || specification!(flowFile)).apply;
}

export const JOLT_DIFFERENCES = [
  'A value that is shifted to a path where the output already has a scalar, or the other kind of container, sends the FlowFile to `failure`. NiFi drops the value.',
  'Numbers keep all their digits, and `intSum`, `toInteger` and the other whole-number functions do not wrap around.',
  '`min` and `max` compare whole numbers with fractions exactly. In NiFi, the `max` of 1 and 1.5 is 1.',
  'What `sort` returns is an array like any other. In NiFi, later operations of the chain cannot look into it.',
  'Members that `default` adds are in the order of the specification. In NiFi their order changes from run to run.',
  'Custom transformations are Java classes, so they are refused.',
];
