import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { postgresInstalled } from '../support/postgres.ts';
import { audit } from './audit.ts';
import { Rig, type Scenario, type Size, seconds } from './rig.ts';
import { kills } from './scenarios/kills.ts';
import { lostReplicas } from './scenarios/lost-replicas.ts';
import { outages } from './scenarios/outages.ts';
import { rollingRestart } from './scenarios/rolling-restart.ts';

const SCENARIOS = [...kills, ...lostReplicas, rollingRestart, ...outages];
const FULL: Size = { schedules: 200, kills: 50, replicas: 3, targetConcurrency: 64, sharingMs: 15_000 };
const SHORT: Size = { schedules: 20, kills: 4, replicas: 2, targetConcurrency: 6, sharingMs: 2000 };
const LONGEST_SCENARIO_MS = 600_000;

function count(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Write a whole number, 1 or more.');
  return Number(text);
}

const command = new Command('npm run chaos --')
  .description('Crashes real servers and databases under load, and checks that nothing is lost.')
  .addArgument(new Argument('[scenario...]', 'all, unless some are named').choices(SCENARIOS.map(({ name }) => name)))
  .option('--short', 'fewer schedules, kills and replicas')
  .option('--seed <text>', 'repeats the random choices of an earlier run', String(randomInt(1e9)))
  .option('--jobs <count>', 'scenarios at a time (default: 2, or 4 with --short)', count)
  .option('--server <file>', 'the built command', fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url)))
  .parse();
const { short, seed, server, jobs = short ? 4 : 2 } = command.opts();
const queue = SCENARIOS.filter(({ name }) => command.args.length === 0 || command.args.includes(name));
if (queue.some(({ database }) => database === 'postgres') && !postgresInstalled()) {
  command.error('PostgreSQL is not installed. Install it, or name the SQLite scenarios: kills-sqlite disk-full');
}

const interrupt = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort(new Error('Interrupted')));

async function play({ name, database, run, mayRepeat }: Scenario) {
  const began = Date.now();
  const limit = AbortSignal.any([interrupt.signal, AbortSignal.timeout(LONGEST_SCENARIO_MS)]);
  const rig = new Rig(server, short ? SHORT : FULL, `${seed} ${name}`, limit);
  const report = (verdict: string, lines: string[]) =>
    console.log([`${verdict} ${name} (${seconds(Date.now() - began)})`, ...lines].join('\n    '));
  try {
    await rig.open(database);
    await run(rig);
    await audit(rig, mayRepeat);
    report('ok  ', rig.figures);
    return true;
  } catch (error) {
    const logs = rig.replicas.slice(-3).flatMap(({ log }) => log.slice(-8));
    report('FAIL', [...rig.figures, (error as Error).message, ...logs]);
    return false;
  } finally {
    await rig.close();
  }
}

const total = queue.length;
let passed = 0;
console.log(`Seed ${seed}, ${(short ? SHORT : FULL).schedules} schedules that fire every second`);
await Promise.all(
  Array.from({ length: jobs }, async () => {
    while (queue.length > 0 && !interrupt.signal.aborted) if (await play(queue.shift())) passed++;
  }),
);
console.log(`${passed} of ${total} scenarios passed, with --seed ${seed}`);
process.exit(passed === total ? 0 : 1);
