import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { cacheFolder, fillOnce, pythonHost } from '../assets.ts';
import { environmentWith, type Command } from '../commands/command.ts';
import { findProgram, runTool } from '../host/programs.ts';
import { ScriptHost, type HostSettings, type Request } from '../host/script-host.ts';

const QUESTION_TIMEOUT = 60_000;

const findPython = (): string =>
  findProgram(
    'python3',
    process.env.HEADRACE_PYTHON,
    'This needs Python 3.9 or later. Put python3 on the PATH, or set HEADRACE_PYTHON to the program.',
  );

export const pythonCommand = (): Command => ({
  path: findPython(),
  args: ['-B', '-u', pythonHost],
  environment: environmentWith([['PYTHONUTF8', '1']]),
});

/** Starts a host for one question, such as which properties a processor has. */
export async function askPython<Answer>(start: Request['message'], calls?: HostSettings['calls']): Promise<Answer> {
  const host = new ScriptHost({ language: 'Python', command: pythonCommand, start, calls });
  try {
    await host.request({ message: { op: 'ping' }, signal: AbortSignal.timeout(QUESTION_TIMEOUT) });
    return host.started as Answer;
  } finally {
    await host.close();
  }
}

/** What a processor declares that it needs. Each set is installed once for each Python, in the user's cache. */
export class Dependencies {
  readonly folder: string;
  private readonly pipArguments: readonly string[];

  constructor(requirements: readonly string[], requirementsFile: string | undefined) {
    this.pipArguments = requirementsFile ? ['-r', requirementsFile, ...requirements] : requirements;
    const listed = requirementsFile && readFileSync(requirementsFile, 'utf8');
    this.folder = cacheFolder('python', [realpathSync(findPython()), requirements, listed]);
  }

  get areInstalled(): boolean {
    return this.pipArguments.length === 0 || existsSync(this.folder);
  }

  async install(): Promise<void> {
    if (this.areInstalled) return;
    const pip = ['-m', 'pip', 'install', '--quiet', '--no-input', '--disable-pip-version-check'];
    await fillOnce(this.folder, (partial) =>
      runTool(
        findPython(),
        [...pip, '--target', partial, ...this.pipArguments],
        'pip could not install the dependencies',
      ),
    );
  }
}
