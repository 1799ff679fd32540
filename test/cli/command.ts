import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { runCommandLine } from '../../src/cli/program.ts';
import { type Env, Terminal } from '../../src/cli/terminal.ts';
import { ADMIN_KEY, START, startBelfry } from '../support/belfry.ts';

/** Runs a command in this process, with no variables but those of `env`. */
export async function command(args: string[], { env = {} as Env, stdin = '', now = () => Date.parse(START) } = {}) {
  const written = { out: '', err: '' };
  const terminal = new Terminal({
    env,
    now,
    stdin: () => Readable.from([Buffer.from(stdin)]),
    stdout: { write: (text) => (written.out += text) },
    stderr: { write: (text) => (written.err += text) },
  });
  return { code: await runCommandLine(args, terminal), ...written };
}

/** A server, and a command line that is pointed at it. */
export async function startWithCommands(options?: Parameters<typeof startBelfry>[0]) {
  const belfry = await startBelfry(options);
  const env: Env = { BELFRY_URL: belfry.servers[0].url, BELFRY_KEY: ADMIN_KEY };
  const piped = (stdin: string, ...args: string[]) => command(args, { env, stdin, now: () => belfry.clock.now() });
  return { belfry, env, piped, cli: (...args: string[]) => piped('', ...args) };
}

/** Paths in a folder that goes with the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return (name: string, text?: string) => {
    if (text !== undefined) writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
}
