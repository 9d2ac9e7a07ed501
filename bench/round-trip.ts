// Converts each flow to YAML and back to NiFi's JSON, and fails if that changes its meaning or the problems found in it.
//   pnpm script bench/round-trip.ts FLOW...
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeError, isError, openFlow, validateFlow } from 'headrace';
import { compareFlows, convertFlow } from 'headrace/convert';

const folder = mkdtempSync(join(tmpdir(), 'round-trip-'));
const [yaml, json] = [join(folder, 'flow.yaml'), join(folder, 'flow.json')];
const totals = { flows: 0, valid: 0, withSecrets: 0, changed: 0, bytesBefore: 0, bytesAsYaml: 0 };

const errorsIn = async (file: string): Promise<string> =>
  String(
    (await validateFlow(file, { environment: {} }))
      .filter(isError)
      .map(({ code }) => code)
      .sort(),
  );

async function faultsOf(file: string): Promise<string[]> {
  const original = await openFlow(file);
  writeFileSync(yaml, (await convertFlow(file, 'yaml', { withSecrets: true })).text);
  writeFileSync(json, (await convertFlow(yaml, 'json', { withSecrets: true })).text);
  const errors = await errorsIn(file);
  totals.valid += Number(errors === '');
  totals.withSecrets += Number((await convertFlow(file, 'yaml')).notes.length > 0);
  totals.bytesBefore += statSync(file).size;
  totals.bytesAsYaml += statSync(yaml).size;

  const faults: string[] = [];
  for (const converted of [yaml, json]) {
    const { changes } = await compareFlows(original, await openFlow(converted));
    faults.push(...changes.slice(0, 3).map((change) => `${converted}: ${JSON.stringify(change).slice(0, 400)}`));
    if ((await errorsIn(converted)) !== errors) faults.push(`${converted} has other errors`);
  }
  const again = await convertFlow(yaml, 'yaml', { withSecrets: true });
  if (again.text !== readFileSync(yaml, 'utf8')) faults.push('Converting the YAML again changes it.');
  return faults;
}

for (const file of process.argv.slice(2)) {
  totals.flows++;
  const faults = await faultsOf(file).catch((error: unknown) => [describeError(error).slice(0, 600)]);
  totals.changed += Number(faults.length > 0);
  if (faults.length > 0) console.log([file, ...faults].join('\n  '));
}
rmSync(folder, { recursive: true });
console.log(totals);
process.exitCode = totals.changed > 0 ? 1 : 0;
