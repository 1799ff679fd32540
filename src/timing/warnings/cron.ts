import { FIELDS, type FieldName } from '../cron/field.ts';
import { type Cron, parseCron, writtenFields } from '../cron/parse.ts';
import { lengthOf } from '../dates.ts';
import { memoise } from '../memoise.ts';
import { quote } from '../words.ts';
import type { Outlook, Warning } from './warning.ts';

const NAMES = Object.keys(FIELDS) as FieldName[];
const STEPPED = /^\+?(?:\w+|\*|(\d+)-(\d+))\/(\d+)$/;

export function cronWarnings({ fields: { cron: text }, hashKey }: Outlook): Warning[] {
  if (text === null) return [];
  const cron = parseCron(text, hashKey);
  return cachedWarnings(cron.key, [text, cron]);
}

const cachedWarnings = memoise(10_000, (_key: string, [text, cron]: [string, Cron]): Warning[] =>
  [unevenStep(text, cron), bothDayFields(cron)].filter((warning) => warning !== null),
);

/** A step within part of a field, as in 9-17/3, makes no claim to go round it evenly. */
function unevenStep(text: string, { expressions }: Cron): Warning | null {
  for (const [index, written] of writtenFields(text).entries()) {
    for (const [position, name] of NAMES.entries()) {
      const { label, min, size } = FIELDS[name];
      const sizes =
        name === 'dayOfMonth' ? (expressions[index]?.days.months ?? []).map((month) => lengthOf(month - 1)) : [size];
      for (const item of written[position]?.split(',') ?? []) {
        const [, from = min, to = Infinity, step = 1] = STEPPED.exec(item) ?? [];
        const goesRound = Number(from) === min && Number(to) >= min + size - 1;
        if (!goesRound || sizes.every((each) => each % Number(step) === 0)) continue;
        const detail =
          `The step in ${quote(item)} does not divide the ${label} field evenly, and the count starts again each ` +
          'time round, so one gap differs from the rest. For equal gaps, use "every" or "interval_type".';
        return { code: 'uneven_step', detail };
      }
    }
  }
  return null;
}

function bothDayFields({ expressions }: Cron): Warning | null {
  if (!expressions.some(({ days }) => days.dates && days.weekdays && !days.needsBoth)) return null;
  const detail =
    'The day of month and the weekday are both set, so it fires on days that match either. ' +
    'To ask for both, put + before the weekday, as in "0 9 1-7 * +MON".';
  return { code: 'both_day_fields', detail };
}
