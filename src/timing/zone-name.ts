import { closest, distance } from 'fastest-levenshtein';
import { HOUR, MINUTE } from './dates.ts';
import { TimingError } from './fields.ts';
import { memoise } from './memoise.ts';
import { capitalise, quote } from './words.ts';

/** No clock is further from UTC than this. */
export const MAX_OFFSET = 14 * HOUR;

const OFFSET = /^(?:UTC|GMT)?([+-])(\d{1,2})(?::?([0-5]\d))?$/i;
const LONGEST_NAME = 64;

// ICU also takes abbreviations that IANA does not, with surprising meanings: its BST is Bangladesh.
const THREE_LETTER_NAMES = 'CET EET GMT HST MET PRC ROC ROK UCT UTC WET'.split(' ');

// IANA has these as fixed offsets, but most who write them mean a region that changes its clock.
const WINTER_NAMES = new Map([
  ['est', { region: 'America/New_York', offset: 'UTC-5' }],
  ['mst', { region: 'America/Denver', offset: 'UTC-7' }],
]);

// Intl gives the spelling of only one name for each zone. The other names are capitalised words, or these.
const ODD_WORDS = [
  ...THREE_LETTER_NAMES,
  ...'ACT CDT CHAT CST EDT EST GB IN LHI MDT MST NSW NZ PDT PST SU US'.split(' '),
  ...'BajaNorte BajaSur ComodRivadavia DeNoronha EasterIsland'.split(' '),
];
const SPELLINGS = new Map(ODD_WORDS.map((word) => [word.toLowerCase(), word]));

/** The offset in milliseconds that a name such as `UTC+1` states, or null for any other name. */
export function statedOffset(name: string): number | null {
  const [, sign, hours, minutes] = OFFSET.exec(name) ?? [];
  if (sign === undefined) return null;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes ?? 0) * MINUTE);
}

/** A zone's name in its proper case. It stays the user's choice among the names of that zone. */
export const readZone = memoise(2000, (text: string): string => {
  const name = text.trim().toLowerCase();
  const unspaced = name.replace(/\s/g, '').toUpperCase();
  const offset = statedOffset(unspaced);
  if (offset !== null) {
    if (Math.abs(offset) > MAX_OFFSET) throw unknownZone(text, 'An offset is at most 14 hours from UTC.');
    return /^[+-]/.test(unspaced) ? `UTC${unspaced}` : unspaced;
  }
  const winter = WINTER_NAMES.get(name);
  if (winter) {
    const why = `${quote(text)} is a fixed offset, so in summer its times would be an hour late in ${winter.region}.`;
    const advice = `Write ${winter.region} to follow the clocks there, or ${winter.offset} for the fixed offset.`;
    throw new TimingError('invalid_timezone', `${why} ${advice}`);
  }
  if (/^[a-z]{3}$/.test(name) && !THREE_LETTER_NAMES.includes(unspaced)) {
    throw unknownZone(text, 'An abbreviation can stand for several zones.');
  }
  const canonical = canonicalName(name);
  if (canonical === null) throw unknownZone(text, suggestion(name));
  if (canonical.toLowerCase() === name) return canonical;
  return name.replace(/[a-z]+/g, (word) => SPELLINGS.get(word) ?? capitalise(word));
});

function canonicalName(name: string): string | null {
  if (!/^[a-z]/.test(name) || name.startsWith('systemv/')) return null;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

function suggestion(name: string): string {
  const typed = name.slice(0, LONGEST_NAME).replaceAll(' ', '_');
  const comparable = (zone: string): string => zone.slice(typed.includes('/') ? 0 : zone.lastIndexOf('/') + 1);
  const zones = new Map(Intl.supportedValuesOf('timeZone').map((zone) => [comparable(zone).toLowerCase(), zone]));
  const nearest = closest(typed, [...zones.keys()]);
  return distance(typed, nearest) <= Math.min(3, typed.length / 4) ? `Did you mean ${zones.get(nearest)}?` : '';
}

function unknownZone(text: string, hint: string): TimingError {
  const advice = 'Write an IANA name such as Europe/Berlin, or an offset such as UTC+1 or GMT+05:30.';
  return new TimingError('invalid_timezone', `${quote(text)} is not a time zone. ${hint && `${hint} `}${advice}`);
}
