import {
  describeError,
  formatDuration,
  parseDuration,
  type FlowStatus,
  type Logger,
  type ReportingTask,
} from '@headrace/sdk';
import type { Plan } from '../plan/plan.ts';
import type { RunningComponents } from './components.ts';
import { LONGEST_TIMER } from './time.ts';

const TASK_START_TIMEOUT = 60_000;

/** Runs a flow's reporting tasks and its status log. Their timers never keep the process alive. */
export class Reporting {
  private readonly status: () => FlowStatus;
  private readonly timers: NodeJS.Timeout[] = [];

  constructor(status: () => FlowStatus) {
    this.status = status;
  }

  async startTasks(plan: Plan, components: RunningComponents): Promise<void> {
    for (const configured of plan.reportingTasks) {
      const context = components.contextFor(configured);
      const task = await components.start<ReportingTask>(configured, context, TASK_START_TIMEOUT);
      this.every(parseDuration(configured.spec.frequency), task, context.log);
    }
  }

  logStatus(interval: number, log: Logger): void {
    const report = ({ processors }: FlowStatus): void => {
      for (const { name, received, sent, failed, dropped, queued, milliseconds } of processors) {
        const counts = `received ${received}, sent ${sent}, failed ${failed}, dropped ${dropped}, queued ${queued}`;
        log.info(`Status of ${name}: ${counts}, busy for ${formatDuration(milliseconds)}`);
      }
    };
    this.every(interval, { report }, log);
  }

  stop(): void {
    this.timers.splice(0).forEach(clearInterval);
  }

  private every(interval: number, task: ReportingTask, log: Logger): void {
    let isRunning = false;
    const run = async (): Promise<void> => {
      isRunning = true;
      try {
        await task.report(this.status());
      } catch (error) {
        log.error(describeError(error));
      }
      isRunning = false;
    };
    this.timers.push(setInterval(() => void (isRunning || run()), Math.min(interval, LONGEST_TIMER)).unref());
  }
}
