import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { bareLoop } from './contestants/bare-loop.ts';
import { belfry } from './contestants/belfry.ts';
import { startReceiver } from './receiver/receiver.ts';
import { type BurstResult, runBurst } from './scenarios/burst.ts';

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}

const { count, rounds, leadSecs } = new Command('npm run bench --')
  .option('--count <schedules>', 'how many are due at once', wholeNumber, 10_000)
  .option('--rounds <rounds>', 'how many times each contestant runs', wholeNumber, 3)
  .option('--lead-secs <secs>', 'time allowed for creating them (default: 3, and 1 for each 1,000)', wholeNumber)
  .parse()
  .opts<{ count: number; rounds: number; leadSecs?: number }>();
const leadMs = (leadSecs ?? 3 + count / 1000) * 1000;

console.log(`${count.toLocaleString('en')} daily cron schedules, due at once`);
console.log(`Node.js ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);

const results = new Map([bareLoop, belfry].map((contestant) => [contestant, [] as BurstResult[]]));
const receiver = await startReceiver();
try {
  // Warms the receiver up, so that whoever goes first does not pay for it.
  await runBurst(bareLoop, receiver, count, leadMs);
  for (let round = 1; round <= rounds; round++) {
    for (const [contestant, list] of results) {
      const result = await runBurst(contestant, receiver, count, leadMs);
      list.push(result);
      console.log(`Round ${round}: ${contestant.name}, ${result.drainMs} ms`);
    }
  }
} finally {
  await receiver.stop();
}

const drainOf = (list: BurstResult[] = []): number => median(list.map(({ drainMs }) => drainMs));
const rows = [...results].map(([{ name }, list]) => {
  const creates = list.flatMap(({ createMs }) => (createMs === null ? [] : [(count * 1000) / createMs]));
  const row = {
    'All done (ms)': drainOf(list),
    'Ratio to bare loop': Number((drainOf(list) / drainOf(results.get(bareLoop))).toFixed(2)),
    ...(creates.length > 0 && { 'Creates a second': Math.round(median(creates)) }),
  };
  return [name, row];
});
console.log(`\nMedians of ${rounds}:`);
console.table(Object.fromEntries(rows));
