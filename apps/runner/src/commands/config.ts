import { DEFAULT_WORK_DIRECTORY, type Configured } from '@headrace/engine';
import { SECRET_NAME } from '@headrace/flow/diff';
import { propertyNamed } from '@headrace/pipeline';
import { formatDuration, formatProblem, isError, MASK, redact } from '@headrace/sdk';
import { prepareFlow, type LoadOptions, type PreparedFlow } from 'headrace';
import { defineCommand, expectArguments, type FlagValues } from '../command.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { print, printJson, table, tell } from '../terminal.ts';

interface Row {
  readonly name: string;
  readonly value: string;
  readonly origin: string;
}

const WIDEST_VALUE = 60;

export default defineCommand({
  summary: 'Shows every setting and parameter of a flow with where it came from. Secrets are masked.',
  usage: 'FLOW [options]',
  flags: {
    json: { help: 'Prints them as JSON, with long values whole.' },
    continuous: { help: "Changes nothing. It is allowed so that run's command line can be reused." },
    ...flowFlags,
  },
  async run(flags, positionals) {
    const [flow] = expectArguments(positionals, 'FLOW');
    const options = loadOptionsFrom(flags);
    const prepared = await prepareFlow(flow, options);
    const { plan, settings } = prepared;
    const sections: Record<string, Row[]> = {
      run: runRows(prepared, options, flags),
      settings: settings.map(({ path, value, origin }) => masked(path, value, origin)),
      parameters: [...plan.parameters.values()].flatMap((context) =>
        [...context.values()].map(({ context, name, value, origin }) =>
          masked(context ? `${context}:${name}` : name, String(value ?? ''), origin),
        ),
      ),
      properties: [...plan.processors, ...plan.services, ...plan.reportingTasks].flatMap((each) =>
        propertyRows(each, options),
      ),
    };
    if (flags.json) await printJson(sections);
    else await print(Object.entries(sections).map(formatSection).join(''));
    for (const problem of plan.problems) tell(formatProblem(problem));
    return plan.problems.some(isError) ? 2 : 0;
  },
});

const masked = (name: string, value: string, origin: string): Row => ({
  name,
  value: value !== '' && SECRET_NAME.test(name) ? MASK : redact(value),
  origin: redact(origin),
});

function runRows({ options }: PreparedFlow, given: LoadOptions, flags: FlagValues<typeof flowFlags>): Row[] {
  const row = (flag: keyof typeof flowFlags, value: string | undefined, standard: string, otherwise: string): Row =>
    masked(
      flag,
      value ?? standard,
      flags[flag] === undefined ? (value === undefined ? 'default' : otherwise) : `--${flag}`,
    );
  return [
    row('config', given.config, 'none', 'default path'),
    row('configSecure', given.configSecure, 'none', 'default path'),
    row('work-dir', options.workDirectory, DEFAULT_WORK_DIRECTORY, given.engineConfig ?? 'engine file'),
    row('timeout', options.timeout === undefined ? undefined : formatDuration(options.timeout), '10 min', 'flow'),
    row('log-level', options.log?.level, 'info', 'logging.globalLevel'),
  ];
}

function propertyRows({ spec, label, definition, settings }: Configured, { overrides = [] }: LoadOptions): Row[] {
  const currentName = (name: string): string => {
    const property = propertyNamed(definition, name);
    return property && property !== definition?.dynamic ? property.name : name;
  };
  const overridden = overrides
    .filter(({ component }) => [spec.id, spec.name].includes(component))
    .map(({ property }) => currentName(property));
  return [...(settings?.properties ?? [])].map(([name, value]) => {
    const isSensitive = propertyNamed(definition, name)?.sensitive || spec.sensitive?.map(currentName).includes(name);
    const origin = overridden.includes(name) ? '--set' : formatProblem(spec.place ?? {}) || 'flow';
    return masked(`${label}:${name}`, isSensitive ? MASK : String(value), origin);
  });
}

function formatSection([title, rows]: [string, Row[]]): string {
  const brief = (value: string): string => {
    const line = /[\n\r\t]|^\s|\s$|^$/.test(value) ? JSON.stringify(value) : value;
    return line.length > WIDEST_VALUE ? `${line.slice(0, WIDEST_VALUE - 1)}…` : line;
  };
  return rows.length > 0
    ? `${title}\n${table(rows.map(({ name, value, origin }) => [`  ${name}`, brief(value), origin]))}`
    : '';
}
