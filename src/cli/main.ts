#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { StartError } from '../config.ts';
import { resetAdminKeyCommand } from './reset-admin-key.ts';
import { serveCommand } from './serve.ts';

const manifest: { description: string; version: string } = JSON.parse(
  readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
);
const program = new Command('belfry')
  .description(manifest.description)
  .version(manifest.version)
  .addCommand(serveCommand())
  .addCommand(resetAdminKeyCommand());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  program.error(`belfry: ${error.message}`);
}
