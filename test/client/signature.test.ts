import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { VerificationError, verifyJob, verifySignature } from '../../src/client/index.ts';

const NOW = Date.parse('2027-01-04T08:00:00Z');
const secret = `whsec_${Buffer.alloc(32, 1).toString('base64')}`;
const other = `whsec_${Buffer.alloc(32, 2).toString('base64')}`;
const options = { secret, now: () => NOW };
const body = '{"text": "schön"}';

/** Signed by the standard's own library. */
function headersAt(at = NOW, changes = {}) {
  const signature = new Webhook(secret).sign('7', new Date(at), body);
  return { 'webhook-id': '7', 'webhook-timestamp': String(at / 1000), 'webhook-signature': signature, ...changes };
}

const good = headersAt();

test.each([
  ['text', { headers: good, body }, {}],
  ['bytes and fetch headers', { headers: new Headers(good), body: new TextEncoder().encode(body) }, {}],
  [
    'headers in upper case, as lists',
    { headers: Object.fromEntries(Object.entries(good).map(([name, value]) => [name.toUpperCase(), [value]])), body },
    {},
  ],
  ['the oldest timestamp', { headers: headersAt(NOW - 300_000), body }, {}],
  ['a wider tolerance', { headers: headersAt(NOW - 400_000), body }, { toleranceSecs: 400 }],
  ['one secret of two', { headers: good, body }, { secret: [other, secret] }],
  ['a secret with a line end and no padding', { headers: good, body }, { secret: `${secret.slice(0, -1)}\r\n` }],
])('accepts %s', (_, request, more) => {
  expect(() => verifySignature(request, { ...options, ...more })).not.toThrow();
});

test.each([
  ['a changed body', good, `${body} `, /No signature/],
  ['no body', good, undefined, /No signature/],
  ['a changed id', headersAt(NOW, { 'webhook-id': '8' }), body, /No signature/],
  ['a changed timestamp', headersAt(NOW, { 'webhook-timestamp': String(NOW / 1000 + 1) }), body, /No signature/],
  ['a short signature', headersAt(NOW, { 'webhook-signature': 'v1,' }), body, /No signature/],
  ['an old request', headersAt(NOW - 301_000), body, /within 300 seconds/],
  ['one from the future', headersAt(NOW + 301_000), body, /within 300 seconds/],
  ['a timestamp that is no number', headersAt(NOW, { 'webhook-timestamp': 'now' }), body, /within 300 seconds/],
  ['no signature', headersAt(NOW, { 'webhook-signature': undefined }), body, /no webhook-signature header/],
])('refuses %s', (_, headers, body, message) => {
  expect(() => verifyJob({ headers, body }, options)).toThrow(VerificationError);
  expect(() => verifyJob({ headers, body }, options)).toThrow(message);
});

test('refuses another secret, and does not take a signed alert for a job', () => {
  expect(() => verifySignature({ headers: good, body }, { ...options, secret: other })).toThrow(VerificationError);
  expect(() => verifyJob({ headers: good, body }, options)).toThrow(/no belfry-scheduled-for header/);
});

test("a receiver's own mistakes are named, and not blamed on the request", () => {
  for (const secret of [undefined, '', 'whsec_', 'my password']) {
    expect(() => verifySignature({ headers: good, body }, { ...options, secret })).toThrow(/secret must be whsec_/);
  }
  expect(() => verifySignature({ headers: good, body: JSON.parse(body) }, options)).toThrow(/before anything parses/);
});
