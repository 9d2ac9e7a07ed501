import type { Command } from './command.ts';
import { commands } from './commands.generated.ts';
import { table } from './terminal.ts';

export function commandHelp(name: string, { summary, usage, flags }: Command): string {
  const rows = Object.entries(flags).map(([long, { short, value, help, multiple }]) => [
    `  ${short ? `-${short}, ` : ''}--${long}${value ? ` ${value}` : ''}`,
    `${help}${multiple ? ' May be repeated.' : ''}`,
  ]);
  return `${summary}\n\nUsage: headrace ${name} ${usage}\n${rows.length > 0 ? `\n${table(rows)}` : ''}`;
}

export async function overview(): Promise<string> {
  const rows = await Promise.all(
    Object.entries(commands).map(async ([name, load]) => [`  ${name}`, (await load()).default.summary]),
  );
  return `Headrace runs Apache NiFi flows without NiFi.\n\nUsage: headrace COMMAND [--help]\n\n${table(rows)}`;
}
