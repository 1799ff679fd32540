import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { DateTime } from 'luxon';
import type { Answer } from '../model/delivery.ts';
import { LIMITS } from '../model/limits.ts';
import { describeError, describeStatus } from './failure.ts';
import { nestsWithin, parseJson } from './json.ts';

export type AnswerHeaders = Record<string, string | string[] | undefined>;

const NO_HEADERS: AnswerHeaders = {};

/** Collects an answer as it arrives, keeping no more of the body than a result may hold. */
export class AnswerReader {
  status: number | null = null;
  private headers = NO_HEADERS;
  private kept: Buffer | null = null;
  private received = 0;

  get succeeded(): boolean {
    return this.status !== null && this.status < 300;
  }

  get overflowed(): boolean {
    return this.received > LIMITS.resultBytes;
  }

  start(status: number, headers: AnswerHeaders): void {
    if (status < 200) return;
    this.status = status;
    this.headers = headers;
  }

  add(chunk: Buffer): void {
    if (this.kept === null) this.kept = chunk;
    else if (this.received < LIMITS.resultBytes) {
      // Copied, because each chunk pins the whole of the read that it came from.
      if (this.kept.length < LIMITS.resultBytes) this.kept = Buffer.concat([this.kept], LIMITS.resultBytes);
      chunk.copy(this.kept, this.received);
    }
    this.received += chunk.length;
  }

  response(): string | null {
    if (this.kept === null || this.received === 0) return null;
    if (this.received <= LIMITS.responseBytes) return this.kept.toString('utf8', 0, this.received);
    // The decoder holds back a character that the cut has split.
    return new StringDecoder().write(this.kept.subarray(0, LIMITS.responseBytes));
  }

  /** `error` is what broke the exchange off, if anything did. A failing status says more, so it is named instead. */
  finish(now: number, error: unknown): Answer {
    const { status } = this;
    const response = this.response();
    if (status !== null && !this.succeeded) {
      const retry_after_ms = this.retryAfter(now);
      return { http_status: status, error: describeStatus(status), response, result: null, retry_after_ms };
    }
    if (error === null) {
      return { http_status: status, error: null, response, result: this.result(), retry_after_ms: null };
    }
    const cause = describeError(error);
    const words = status === null ? cause : `The answer (HTTP ${status}) was cut short. ${cause}`;
    return { http_status: status, error: words, response, result: null, retry_after_ms: null };
  }

  private result(): string | null {
    if (this.kept === null || this.overflowed) return null;
    const bytes = this.kept.subarray(0, this.received);
    const text = bytes.toString().trim();
    // Handlers often send JSON without saying so, but a plain "42" or "true" is only text.
    const claimsJson = text[0] === '{' || text[0] === '[' || /json/i.test(this.header('content-type'));
    if (!claimsJson || !isUtf8(bytes)) return null;
    const value = parseJson(text);
    return value !== undefined && nestsWithin(value, LIMITS.nesting) ? text : null;
  }

  private retryAfter(now: number): number | null {
    const text = this.header('retry-after');
    if (text === '') return null;
    if (/^\d+(\.\d+)?$/.test(text)) return Math.min(Math.ceil(Number(text) * 1000), Number.MAX_SAFE_INTEGER);
    const until = DateTime.fromHTTP(text);
    if (!until.isValid) return null;
    // The target wrote the date by its own clock, so measure by that clock where it is known.
    const sent = DateTime.fromHTTP(this.header('date'));
    return Math.max(0, Math.ceil(until.toMillis() - (sent.isValid ? sent.toMillis() : now)));
  }

  private header(name: string): string {
    const value = this.headers[name];
    return ((Array.isArray(value) ? value[0] : value) ?? '').trim();
  }
}
