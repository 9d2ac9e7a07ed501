// The one suite that every replayable source and every sink passes. files.integration.test.ts shows how to plug in.
export type * from './adapters.ts';
export { describeSinkDelivery } from './sink-suite.ts';
export { describeSourceDelivery } from './source-suite.ts';
