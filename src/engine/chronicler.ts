import { type Activity, addActivity, EVERYONE, type HourOfActivity, hourOf, noActivity } from '../model/activity.ts';
import type { Id } from '../model/ids.ts';
import type { Context } from '../operations/context.ts';
import { saveActivity } from '../operations/summary.ts';
import { Loop } from './loop.ts';

const GATHER_MS = 2000;

/**
 * Counts runs by the hour, for the summary. The counts are gathered here and not in the runs' own transactions, which
 * would all queue for one row. So a crash loses the last moments' counts, though never their runs.
 */
export class Chronicler {
  readonly loop: Loop;
  private unsaved = new Map<string, HourOfActivity>();

  constructor(private readonly ctx: Context) {
    this.loop = new Loop(ctx, 'chronicler', () => this.save().then(() => Infinity));
    ctx.signals.on('committed', ({ activity }) => {
      const hour = hourOf(ctx.clock.now());
      for (const [login, counts] of activity) for (const id of [login, EVERYONE]) this.add(hour, id, counts);
      if (activity.size > 0) this.loop.wake(GATHER_MS);
    });
  }

  async save(): Promise<void> {
    const hours = [...this.unsaved.values()];
    if (hours.length === 0) return;
    this.unsaved = new Map();
    await saveActivity(this.ctx, hours).catch((error: unknown) => {
      for (const each of hours) this.add(each.hour, each.login_id, each);
      throw error;
    });
  }

  private add(hour: number, login_id: Id, counts: Activity): void {
    const key = `${hour} ${login_id}`;
    const row = this.unsaved.get(key) ?? { hour, login_id, ...noActivity() };
    this.unsaved.set(key, row);
    addActivity(row, counts);
  }
}
