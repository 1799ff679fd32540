import Type, { type Static } from 'typebox';
import { LIMITS } from '../limits.ts';
import type { Alerts } from '../schedule.ts';
import type { Faults } from './faults.ts';
import { keep, MASK } from './mask.ts';
import { merged } from './merge.ts';
import { allOptional, closed } from './types.ts';
import { parseUrl } from './url.ts';

const URL_POINTER = '/alerts/url';

export const ALERTS_FIELDS = {
  url: Type.String({
    maxLength: LIMITS.urlLength,
    description: 'The http or https address that alerts are posted to.',
  }),
  after_failures: Type.Integer({
    minimum: 1,
    maximum: 2 ** 31 - 1,
    description: 'Alert after this many failed runs in a row. Default 1.',
  }),
  no_success_secs: Type.Number({
    minimum: 0.001,
    maximum: LIMITS.intervalSecs,
    description: 'Alert when no run has succeeded for this long. Default: never.',
  }),
};

const fields = allOptional(ALERTS_FIELDS);
const description = 'Where to tell of trouble, such as {"url": "https://example.com/alerts"}.';

export const AlertsPatch = closed(fields, { title: 'AlertsPatch', description });
export const AlertsInput = closed({ ...fields, url: ALERTS_FIELDS.url }, { title: 'AlertsInput', description });

/** A chat service's URL is itself the secret, so all that follows the host is hidden. */
export function maskedAlertUrl(text: string): string {
  const url = new URL(`/${MASK}`, text);
  if (url.password !== '') url.password = MASK;
  return url.href;
}

function readUrl(text: string, stored: string | undefined, faults: Faults): string {
  if (text === MASK || (stored !== undefined && text === maskedAlertUrl(stored)))
    return keep(URL_POINTER, stored, faults);
  const url = parseUrl(text, URL_POINTER, faults);
  if (url?.href.includes(MASK)) {
    const detail = `${MASK} keeps the stored URL only when the rest is as it was shown. Send the whole real URL.`;
    faults.add(URL_POINTER, 'nothing_to_keep', detail);
  }
  return text;
}

/** Reads the `alerts` of a schedule or a login. With `merge` it is a patch; without, only a mask refers to `stored`. */
export function readAlerts(
  given: Static<typeof AlertsPatch> | null | undefined,
  stored: Alerts | null,
  merge: boolean,
  faults: Faults,
): Alerts | null {
  const kept = merge ? stored : null;
  if (given === undefined) return kept;
  if (given === null || faults.at('/alerts') || faults.at(URL_POINTER)) return null;
  return {
    url: readUrl(merged(given.url, kept ? MASK : '', '').trim(), stored?.url, faults),
    after_failures: merged(given.after_failures, kept?.after_failures ?? 1, 1),
    no_success_secs: merged(given.no_success_secs, kept?.no_success_secs ?? null, null),
  };
}
