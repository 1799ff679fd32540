import type { Sender } from '../model/delivery.ts';
import {
  ALERT_TIMEOUT_MS,
  type ClaimedMessage,
  claimMessages,
  nextMessageAt,
  recordMessage,
} from '../operations/alert-messages.ts';
import type { Context } from '../operations/context.ts';
import { Loop } from './loop.ts';

const IN_FLIGHT = 50;
/** For alerts that another replica stored and did not live to send. */
const POLL_MS = 5000;

/** Sends the alerts that have been stored. */
export class Alerter {
  readonly loop: Loop;
  /** Claimed and not answered yet. */
  inFlight = 0;
  private readonly answered: { claimed: ClaimedMessage; error: string | null }[] = [];

  constructor(
    private readonly ctx: Context,
    private readonly sender: Sender,
  ) {
    this.loop = new Loop(ctx, 'alerter', () => this.step());
  }

  private async step(): Promise<number> {
    const { ctx, answered } = this;
    for (let [first] = answered; first; [first] = answered) {
      await recordMessage(ctx, first.claimed.message, first.error);
      answered.shift();
    }
    if (this.inFlight === IN_FLIGHT) return POLL_MS;
    const wait = (await nextMessageAt(ctx)) - ctx.clock.now();
    if (wait > 0) return Math.min(wait, POLL_MS);
    for (const claimed of await claimMessages(ctx, IN_FLIGHT - this.inFlight)) this.send(claimed);
    return 0;
  }

  private send(claimed: ClaimedMessage): void {
    this.inFlight++;
    const sending = {
      request: claimed.request,
      now: this.ctx.clock.now(),
      timeoutMs: ALERT_TIMEOUT_MS,
      limited: false,
    };
    this.sender.send(sending, (answer) => {
      this.inFlight--;
      this.answered.push({ claimed, error: answer ? answer.error : 'It was not sent.' });
      this.loop.wake();
    });
  }
}
