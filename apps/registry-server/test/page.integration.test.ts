import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../packages/registry/test/api.ts';
import { definition, ordersFlow, processor } from '../../../packages/registry/test/flows.ts';
import { spawnRegistry } from './processes.ts';

/** A folder to save pictures of the page in, for the docs. */
const { SCREENSHOTS } = process.env;

let browser: Browser;
beforeAll(async () => {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});
afterAll(() => browser.close());

async function open(url: string) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  onTestFinished(() => expect(errors).toEqual([]));
  await page.goto(url);
  const texts = (selector: string) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });
  const click = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
  const picture = (name: string) => SCREENSHOTS && page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  return { page, texts, click, picture };
}

it('browses, searches, draws, compares and exports', async () => {
  const api = await spawnRegistry(['--data', temporaryFolder()]);
  const [sales, platform] = [await api.newBucket('Sales'), await api.newBucket('Platform')];
  await api.newFlow(platform, 'Log shipping', definition('Logs'));
  const { path } = await api.newFlow(sales, 'Orders');
  await api.call('PUT', path, { description: 'Large orders, from Kafka to the warehouse' });
  const history = [
    [1, 'Load large orders', 40],
    [2, 'Keep rejected orders in S3', 6],
    [3, 'Add customer details, and raise the threshold', 0.1],
  ] as const;
  for (const [version, comments, daysAgo] of history) {
    const snapshotMetadata = { version, comments, author: 'data-team', timestamp: Date.now() - daysAgo * 86_400_000 };
    await api.call('POST', `${path}/versions?preserveSourceProperties=true`, {
      ...ordersFlow(version),
      snapshotMetadata,
    });
  }

  const { page, texts, click, picture } = await open(`${api.url}/nifi-registry`);
  await texts('.flow-row strong').toEqual(['Log shipping', 'Orders']);
  await picture('browse');
  await page.getByLabel('Search').fill('kafka');
  await texts('.flow-row strong').toEqual(['Orders']);
  await page.locator('.flow-row').click();
  await texts('.history .version').toEqual(['v3', 'v2', 'v1']);
  await texts('.diagram text').toContain('Add customer');

  await page.getByLabel('Compare with').selectOption('2');
  await texts('.changes del').toContain('orders');
  await texts('.changes ins').toContain('orders_enriched');
  await texts('.diagram .node.removed text').toContain('Mail finance');
  await texts('.diagram .node.added text').toContain('Add customer');
  await picture('registry');

  await page.getByRole('link', { name: 'Load large orders' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), click('Export v1')]);
  expect(download.suggestedFilename()).toBe('Orders-version-1.json');
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject(ordersFlow(1));
});

it("logs in, imports and deletes, and shows users' text as text", async () => {
  const password = 'the-password-of-this-test-é';
  const { url } = await spawnRegistry(['--data', temporaryFolder()], { HEADRACE_REGISTRY_ADMIN_PASSWORD: password });
  const { page, texts, click, picture } = await open(url);
  await click('Log in');
  await page.getByLabel('User name').fill('admin');
  await page.getByLabel('Password').fill('wrong');
  await click('Log in');
  await texts('.error').toEqual(['The user name or the password is wrong.']);
  await picture('login');
  await page.getByLabel('Password').fill(password);
  await click('Log in');

  const markup = '<img src=x>"é&amp;流';
  const upload = async (value: string) => {
    const flow = definition(markup, { processors: [processor(markup, markup, { [markup]: value })] });
    await page
      .getByLabel('Flow definition')
      .setInputFiles({ name: 'flow.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(flow)) });
    await page.getByLabel('Comments').fill(markup);
    await click('Import');
  };
  await click('New bucket');
  await page.getByLabel('Name').fill(markup);
  await click('Create');
  await texts('h1').toEqual([markup]);
  await click('Import flow');
  await upload('plain');
  await click('Import version');
  await upload(markup);
  await page.getByLabel('Compare with').selectOption('1');
  await texts('.changes ins').toEqual([markup]);
  await texts('.history nav p').toEqual([markup, markup]);
  await texts('.diagram text').toContain(markup);
  expect(await page.locator('#view img').count()).toBe(0);

  await click('Delete');
  await click('Delete flow');
  await texts('.notice h2').toEqual(['No flows yet']);
  await click('Log out');
  await texts('.notice h2').toEqual(['Nothing here is public']);
});
