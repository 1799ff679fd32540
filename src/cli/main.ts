#!/usr/bin/env node
import { runCommandLine } from './program.ts';
import { Terminal } from './terminal.ts';

const { env, stdout, stderr } = process;
const terminal = new Terminal({ env, stdin: () => process.stdin, stdout, stderr, now: Date.now });
const args = process.argv.slice(2);

if (args[0] !== 'serve') {
  // As in `belfry ls | head`: the reader has all that it wants.
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
process.exitCode = await runCommandLine(args, terminal);
