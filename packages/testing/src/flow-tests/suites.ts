import { describeError, type Place } from '@headrace/sdk';
import { printable } from '../sandbox/text.ts';
import type { Coverage } from './coverage.ts';
import { differencesFrom, FlowTestError } from './expectations.ts';
import { findTestFiles, readSuite } from './read-suite.ts';
import { runFlow, type FlowRun } from './run-flow.ts';
import { Snapshots } from './snapshots.ts';
import type { FlowTest } from './spec.ts';

export interface SuiteOptions extends Pick<FlowTest, 'parameters' | 'overrides' | 'extensionDirectories'> {
  /** Writes snapshots, in place of comparing with them. */
  readonly update?: boolean;
}

/** A test of a file, for any test runner. */
export interface FileTest {
  readonly file: string;
  readonly name: string;
  /** The file and the name. */
  readonly title: string;
  readonly place: Place | undefined;
  /** Rejects with a `FlowTestError` if the flow does not do what is expected. */
  readonly run: () => Promise<FlowRun & { readonly hasNewSnapshot: boolean }>;
}

/** The tests in some files, and in each `*.test.yaml` of some folders. It throws if a file is not valid, or there is none. */
export function flowTests(paths: string | readonly string[], options: SuiteOptions = {}): FileTest[] {
  const { update, parameters, overrides, extensionDirectories = [] } = options;
  return findTestFiles([paths].flat())
    .map(readSuite)
    .flatMap((suite) =>
      suite.tests.map((test) => ({
        file: suite.file,
        name: test.name,
        title: `${suite.file} > ${test.name}`,
        place: test.place,
        async run() {
          const run = await runFlow({
            ...test,
            overrides,
            parameters: { ...test.parameters, ...parameters },
            extensionDirectories: [...extensionDirectories, ...(test.extensionDirectories ?? [])],
          });
          const differences = await differencesFrom(test, run);
          const snapshots = test.snapshot && differences.length === 0 ? new Snapshots(suite) : undefined;
          if (snapshots && !update) differences.push(...snapshots.differences(test.name, run));
          if (differences.length > 0) throw new FlowTestError(differences, run);
          return { ...run, hasNewSnapshot: (update && snapshots?.update(test.name, run)) ?? false };
        },
      })),
    );
}

export interface Outcome {
  readonly test: FileTest;
  readonly milliseconds: number;
  /** `failure` is a difference from what was expected; `error` a test or flow that could not run. */
  readonly problem?: { readonly kind: 'failure' | 'error'; readonly message: string };
  readonly coverage?: Coverage;
  readonly hasNewSnapshot?: boolean;
}

export async function outcomeOf(test: FileTest): Promise<Outcome> {
  const startedAt = performance.now();
  const result = await test.run().then(
    ({ coverage, hasNewSnapshot }) => ({ coverage, hasNewSnapshot }),
    (error: unknown): Partial<Outcome> =>
      error instanceof FlowTestError
        ? { problem: { kind: 'failure', message: error.message }, coverage: error.run.coverage }
        : { problem: { kind: 'error', message: printable(describeError(error)) } },
  );
  return { ...result, test, milliseconds: performance.now() - startedAt };
}

/** The files that the tests in some paths read, as far as they can be told. */
export function filesOfTests(paths: readonly string[]): string[] {
  const named = (file: string): unknown[] => {
    try {
      const files: unknown[] = [];
      const collect = (key: string, value: unknown): unknown => {
        if (['flow', 'file', 'config', 'components', 'services'].includes(key)) files.push(...[value].flat());
        return value;
      };
      JSON.stringify(readSuite(file), collect);
      return files;
    } catch {
      return [file]; // The run reports what is wrong with it.
    }
  };
  return findTestFiles(paths)
    .flatMap(named)
    .filter((file) => typeof file === 'string');
}
