import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../../../test/servers/free-port.ts';
import { startKubernetes } from '../../../test/servers/kubernetes.ts';
import { workspace } from './kit.ts';

const chartOf = (app) => join(import.meta.dirname, '../../../deploy', app, 'chart');
const SECRET = 'the-marked-secret';
const PIPELINE = `version: 1
name: greeter
source:
  collection: {}
sink:
  stdout: {}
`;

let cluster;
beforeAll(async () => void (cluster = await startKubernetes()));
afterAll(() => cluster.stop());

async function install(name, values) {
  const { folder } = workspace({ 'values.json': { flow: { definition: PIPELINE }, ...values } });
  await cluster.helm('install', name, chartOf('runner'), '--values', join(folder, 'values.json'));
}

/** Lays out the pod's ConfigMaps and Secrets as the API server holds them, and starts its command among them. */
async function startPod({ containers: [{ args, volumeMounts }], volumes }) {
  const { folder, write, launch } = workspace();
  for (const { name, mountPath } of volumeMounts) {
    const volume = volumes.find((each) => each.name === name);
    for (const { configMap, secret } of volume.projected?.sources ?? [volume]) {
      if (!configMap && !secret) continue;
      const { data } = await cluster.read(
        `/api/v1/namespaces/default/${secret ? 'secrets' : 'configmaps'}/${(secret ?? configMap).name}`,
      );
      for (const [file, text] of Object.entries(data))
        write(join(mountPath, file), Buffer.from(text, secret ? 'base64' : 'utf8'));
    }
  }
  const local = (arg) => arg.replaceAll('$$', '$').replace('/etc/', `${folder}/etc/`).replace('0.0.0.0', '127.0.0.1');
  return launch(args.map(local));
}

const streaming = {
  pipeline: {
    configuration: { source: { collection: { elements: ['hello ${place} ${count}'] } } },
    configurationSecure: { unused: { password: SECRET } },
  },
  javaProperties: { place: 'the "$(HOME)" world', count: 10_000_000 },
};

test("a Job's command runs with the files that the chart mounts", async () => {
  await install('once', { kind: 'Job', streaming, metricsPort: await freePort() });
  const job = await cluster.read('/apis/batch/v1/namespaces/default/jobs/once-1');
  const { status, stdout, stderr } = await (await startPod(job.spec.template.spec)).done;
  expect([status, stdout], stderr).toEqual([0, 'hello the "$(HOME)" world 10000000\n']);
  expect(JSON.parse(stderr)).toMatchObject({ level: 'info', message: expect.stringContaining('greeter') });
  expect(JSON.stringify([job, await cluster.read('/api/v1/namespaces/default/configmaps')])).not.toContain(SECRET);
});

test("a Deployment scales, and its command answers the chart's probes", async () => {
  const metricsPort = await freePort();
  const scaling = {
    autoscaling: { enabled: true },
    stateStore: { secretName: 'state' },
    ports: [{ name: 'http', port: 8080 }],
  };
  await expect(install('many', scaling)).rejects.toThrow('ReadWriteMany');
  await install('many', { ...scaling, streaming, metricsPort, persistence: { accessMode: 'ReadWriteMany' } });
  expect(await cluster.read('/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers/many')).toMatchObject({
    spec: { maxReplicas: 4 },
  });

  const { spec } = (await cluster.read('/apis/apps/v1/namespaces/default/deployments/many')).spec.template;
  const { child, done } = await startPod(spec);
  for (const probe of ['startupProbe', 'readinessProbe', 'livenessProbe']) {
    const url = `http://127.0.0.1:${metricsPort}${spec.containers[0][probe].httpGet.path}`;
    await expect.poll(async () => (await fetch(url)).status, { timeout: 30_000 }).toBe(200);
  }
  child.kill('SIGTERM');
  expect((await done).status).toBe(0);
});

test("it accepts a CronJob, and the registry's chart", async () => {
  await install('nightly', { kind: 'CronJob', schedule: '0 3 * * *', flow: { url: 'https://example.org/flow.json' } });
  await cluster.helm('install', 'registry', chartOf('registry'));
  expect(await cluster.read('/apis/batch/v1/namespaces/default/cronjobs/nightly')).toMatchObject({
    spec: { concurrencyPolicy: 'Forbid' },
  });
  expect(await cluster.helm('list', '--short')).toContain('registry');
});
