export * from './chain.ts';
export * from './run-chain.ts';
export * from './run-component.ts';
export { formatCoverage, mergeCoverage, percentCovered, type Coverage } from './flow-tests/coverage.ts';
export { FlowTestError, testFlow } from './flow-tests/expectations.ts';
export type { Arrival } from './flow-tests/recording.ts';
export { runFlow, type FlowRun } from './flow-tests/run-flow.ts';
export type { Answer, Expectation, FlowFileExpectation, FlowTest, Mock, TestInput } from './flow-tests/spec.ts';
export { flowTests, type FileTest, type SuiteOptions } from './flow-tests/suites.ts';
