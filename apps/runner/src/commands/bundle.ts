import { UsageError } from '@headrace/engine';
import { ExtensionError, formatCoordinates } from '@headrace/extension-client';
import { ConfigurationError, describeError, formatProblem, isError } from '@headrace/sdk';
import { credentialsFrom, extensionClient, installBundles, openStore } from 'headrace/extensions';
import { defineCommand, expectArguments, type FlagValues } from '../command.ts';
import { flowFlags, loadOptionsFrom } from '../flow-flags.ts';
import { plural, print, tell } from '../terminal.ts';

const PUBLISH_TIMEOUT = 60_000;

const flags = {
  group: { value: 'GROUP', help: 'init: the Maven group (com.example).' },
  output: { value: 'DIR', short: 'o', help: "pack: writes there, and not into the project's folder." },
  jar: { value: 'GROUP:ARTIFACT:VERSION', multiple: true, help: 'install: also fetches this jar.' },
  ...flowFlags,
} as const;
type Values = FlagValues<typeof flags>;

const tools = (): Promise<typeof import('@headrace/extension-tools')> => import('@headrace/extension-tools');

async function init(values: Values, positionals: string[]): Promise<void> {
  const [folder] = expectArguments(positionals, 'DIR');
  const coordinates = (await tools()).initBundle(folder, values.group);
  tell(`Created ${formatCoordinates(coordinates)} in ${folder}. Its README.md has the next steps.`);
}

async function pack(values: Values, positionals: string[]): Promise<void> {
  const [folder] = expectArguments(positionals.length > 0 ? positionals : ['.'], 'DIR');
  const store = await openStore(loadOptionsFrom(values));
  const { file, manifest } = await (await tools()).packBundle(folder, values.output ?? folder, store);
  tell(`Packed ${formatCoordinates(manifest)}, with ${plural(manifest.components.length, 'type')}.`);
  await print(`${file}\n`);
}

async function publish(values: Values, positionals: string[]): Promise<void> {
  const [file, target] = expectArguments(positionals, 'FILE', 'URL');
  const { env: environment } = process;
  const settings =
    /^https?:/i.test(target) && URL.canParse(target)
      ? {
          baseUrl: target,
          timeout: PUBLISH_TIMEOUT,
          environment,
          ...credentialsFrom(environment, 'HEADRACE_REPOSITORY'),
        }
      : extensionClient(target, loadOptionsFrom(values));
  await print(`${await (await tools()).publishBundle(file, settings)}\n`);
}

async function install(values: Values, flows: string[]): Promise<void> {
  if (flows.length + values.jar.length === 0) throw new UsageError('FLOW is missing.');
  const options = loadOptionsFrom(values);
  for (const jar of values.jar) await (await openStore(options)).fetchJar(jar);
  for (const flow of flows) {
    const problems = await installBundles(flow, options);
    if (problems.some(isError)) throw new ConfigurationError(problems);
    for (const problem of problems) tell(formatProblem(problem));
    tell(`${flow}: its bundles are installed.`);
  }
}

const actions = new Map(Object.entries({ init, pack, publish, install }));

export default defineCommand({
  summary: 'Creates, packs and publishes an extension bundle, or downloads those that flows need.',
  usage: 'init DIR | pack [DIR] | publish FILE URL|CLIENT | install FLOW... -e FILE',
  flags,
  async run(values, [name = '', ...positionals]) {
    const action = actions.get(name);
    if (!action) throw new UsageError('Say `bundle init`, `pack`, `publish` or `install`.');
    await action(values, positionals).catch((error: unknown) => {
      throw error instanceof ExtensionError ? ConfigurationError.of('missing-dependency', describeError(error)) : error;
    });
  },
});
