import { type Browser, chromium, type Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { ADMIN_KEY, type Belfry } from '../support/belfry.ts';
import { chromiumPath } from '../support/chromium.ts';

/** Call it once in each test file. It gives the function that opens the dashboard, signed in unless `key` is null. */
export function withBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: chromiumPath() });
  });
  afterAll(() => browser.close());

  return async (belfry: Belfry, path = '/', key: string | null = ADMIN_KEY) => {
    const { url } = belfry.servers[0];
    const context = await browser.newContext({ timezoneId: 'UTC', locale: 'en-GB' });
    context.setDefaultTimeout(10_000);
    await context.clock.install({ time: belfry.clock.now() });
    const page = await context.newPage();
    const requests: string[] = [];
    const troubles: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => /Content.Security|Trusted/i.test(message.text()) && troubles.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(troubles).toEqual([]);
      expect(requests.filter((each) => !each.startsWith(`${url}/`))).toEqual([]);
    });

    const field = (label: string) => page.getByLabel(label, { exact: true });
    const press = (name: string, within: Pick<Locator, 'getByRole'> = page) =>
      within.getByRole('button', { name, exact: true }).click();
    const dashboard = {
      page,
      requests,
      field,
      press,
      dialog: page.getByRole('dialog'),
      card: (name: string) => page.getByRole('region', { name, exact: true }),
      /** Resolves once the text is in view, and fails if it never is. */
      see: (text: string | RegExp, within: Pick<Locator, 'getByText'> = page) =>
        within.getByText(text).first().waitFor(),
      follow: (name: string | RegExp, within: Pick<Locator, 'getByRole'> = page) =>
        within.getByRole('link', { name }).first().click(),
      heading: (name: string | RegExp) => page.getByRole('heading', { level: 1, name }).waitFor(),
      /** Loads the page afresh at this address. */
      async visit(to: string) {
        await page.goto('about:blank');
        await page.goto(`${url}/#${to}`);
        await page.locator('h1').waitFor();
        await page.locator('.loading').first().waitFor({ state: 'detached' });
      },
      /** Lets the server finish, and enough of the browser's time pass for a view to refresh itself. */
      async refreshes() {
        await belfry.idle();
        await page.clock.fastForward(30_000);
      },
    };
    await page.goto(`${url}/#${path}`);
    if (key !== null) {
      await field('Key').fill(key);
      await page.keyboard.press('Enter');
      await page.getByRole('navigation', { name: 'Sections' }).waitFor();
    }
    return dashboard;
  };
}
