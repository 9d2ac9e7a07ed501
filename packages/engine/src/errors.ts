import { describeError, formatDuration, HeadraceError, type FlowFile } from '@headrace/sdk';

/** A transaction rolled back, so nothing was acknowledged and its data will be read again. */
export class TransactionError extends HeadraceError {}

export const FAILURE_ATTRIBUTE = 'headrace.failure';

export class FailurePortError extends TransactionError {
  readonly port: string;
  readonly attributes: Readonly<Record<string, string>>;

  constructor(port: string, flowFile: FlowFile) {
    const cause = flowFile.attribute(FAILURE_ATTRIBUTE);
    super(
      'failure-port',
      `"${flowFile.attribute('filename')}" reached the failure port "${port}"${cause ? `: ${cause}` : '.'}`,
    );
    this.port = port;
    this.attributes = flowFile.attributes;
  }
}

export class ComponentError extends TransactionError {
  readonly component: string;

  constructor(component: string, cause: unknown) {
    super('component-failed', `${component}: ${describeError(cause)}`, { cause });
    this.component = component;
  }
}

export class CommitError extends TransactionError {
  constructor(phase: string, cause: unknown) {
    super('commit-failed', `The commit failed in its "${phase}" phase: ${describeError(cause)}`, { cause });
  }
}

export class TimeoutError extends TransactionError {
  constructor(milliseconds: number, activity: string) {
    const wait = formatDuration(milliseconds);
    super('timeout', `No progress for ${wait}, at ${activity}. If it needs longer, raise --timeout.`);
  }
}

export class AbortedError extends TransactionError {
  constructor(cause?: unknown) {
    super('aborted', 'The transaction was cancelled.', { cause });
  }
}

/** A component could not start, although its settings are valid: a port is taken, say, or a server is down. */
export class StartError extends HeadraceError {
  readonly component: string;

  constructor(component: string, cause: unknown) {
    super('start-failed', `${component} did not start: ${describeError(cause)}`, { cause });
    this.component = component;
  }
}

/** The program called the library in a way that cannot work. */
export class UsageError extends HeadraceError {
  constructor(message: string) {
    super('usage', message);
  }
}
