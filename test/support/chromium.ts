import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The one that BELFRY_TEST_CHROMIUM names, or else the first on the path. */
export function chromiumPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  return process.env.BELFRY_TEST_CHROMIUM ?? onPath.find(existsSync);
}
