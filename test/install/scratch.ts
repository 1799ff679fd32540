import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-install-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }), 60_000);
  return folder;
}

/** What a clone would hold if the work tree were committed. */
export function copyRepo(to: string) {
  const list = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: REPO });
  for (const file of String(list).split('\0')) {
    if (file && existsSync(join(REPO, file))) cpSync(join(REPO, file), join(to, file));
  }
}

/**
 * A newcomer's environment, with none of this checkout's tools on the path. Installing is real but offline: packages
 * come from npm's cache, and better-sqlite3's install script finds the addon that this checkout already has.
 */
export function newcomerEnv(scratch: string): Record<string, string> {
  const addon = join(REPO, 'node_modules/better-sqlite3');
  const { version } = JSON.parse(readFileSync(join(addon, 'package.json'), 'utf8'));
  const prebuilds = join(scratch, 'prebuilds');
  mkdirSync(prebuilds);
  for (const libc of ['', 'musl']) {
    const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}${libc}-${process.arch}`;
    execFileSync('tar', ['-czf', join(prebuilds, `${name}.tar.gz`), '-C', addon, 'build/Release/better_sqlite3.node']);
  }
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(HOME|npm_config_(cache|registry|userconfig))$/i.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    PATH: process.env.PATH.split(delimiter)
      .filter((folder) => !folder.includes('node_modules'))
      .join(delimiter),
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
  };
}

export async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => String((server.address() as AddressInfo).port));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts a command in a process group of its own, which ends with the test. */
export function launch([command, ...args]: string[], cwd: string, env: Record<string, string>) {
  const child = spawn(command, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let open = true;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
      child.emit('output');
    });
  }
  const ended = once(child, 'close').then(([status]) => {
    open = false;
    return { status, output };
  });
  const signalGroup = (signal: NodeJS.Signals) => {
    if (open) process.kill(-child.pid, signal);
    return ended;
  };
  onTestFinished(async () => void (await signalGroup('SIGKILL')));
  return {
    child,
    ended,
    signalGroup,
    async printed(pattern: RegExp) {
      while (open && !pattern.test(output)) await Promise.race([once(child, 'output'), ended]);
      if (!pattern.test(output)) throw new Error(`${command} ended without printing ${pattern}:\n${output}`);
      return pattern.exec(output);
    },
  };
}

/** What a command that must succeed prints. */
export async function outputOf(argv: string[], cwd: string, env: Record<string, string> = {}) {
  const { status, output } = await launch(argv, cwd, env).ended;
  if (status !== 0) throw new Error(`${argv.join(' ')} failed:\n${output}`);
  return output;
}

/** Checks a TypeScript program strictly, with the declarations that it imports, and returns what it prints. */
export async function compileAndRun(folder: string, program: string) {
  const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', types: [], skipDefaultLibCheck: true };
  writeFileSync(join(folder, 'main.ts'), program);
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['main.ts'] }));
  await outputOf([process.execPath, join(REPO, 'node_modules/typescript/bin/tsc')], folder);
  return outputOf([process.execPath, 'main.js'], folder);
}
