import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Question, Tally } from './receiver.ts';

const ids = new Set<unknown>();
let requests = 0;
const lateness: number[] = [];
let awaited = Number.POSITIVE_INFINITY;

function report(p99LateMs?: number): void {
  awaited = Number.POSITIVE_INFINITY;
  process.send?.({ requests, signedIds: ids.size, p99LateMs } satisfies Tally);
}

const server = createServer((request, response) => {
  request.resume().on('end', () => {
    response.writeHead(204).end();
    if (request.headers['webhook-signature']) ids.add(request.headers['webhook-id']);
    lateness.push(Date.now() - Date.parse(String(request.headers['belfry-scheduled-for'])));
    if (++requests >= awaited) report();
  });
}).listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));

process.on('disconnect', () => process.exit());
process.on('message', (question: Question) => {
  if (question === 'reset') {
    report(Float64Array.from(lateness).sort()[Math.ceil(lateness.length * 0.99) - 1]);
    lateness.length = 0;
    ids.clear();
    requests = 0;
  } else if (requests >= question.until) report();
  else awaited = question.until;
});
