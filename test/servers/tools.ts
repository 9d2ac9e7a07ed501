import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path within the folder that the scripts of `.ci/install.d` install into. */
export const toolPath = (...parts: string[]): string =>
  join(process.env.HEADRACE_TOOLS ?? join(homedir(), '.cache', 'headrace-tools'), ...parts);
