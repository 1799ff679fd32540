import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

function succeeds(command: string, args: string[], folder: string): boolean {
  try {
    execFileSync(command, args, { cwd: fileURLToPath(new URL(folder, import.meta.url)), stdio: 'pipe' });
    return true;
  } catch {
    return false;
  }
}

/** Installs the peers if they are missing, and compiles their processes, so that none pays for a TypeScript loader. */
export function preparePeers(): void {
  if (!succeeds('npm', ['ls'], '.') && !succeeds('npm', ['ci', '--ignore-scripts'], '.')) {
    throw new Error('The peers could not be installed. Run `npm ci` in bench/ to see why.');
  }
  if (!succeeds('npx', ['tsc', '--project', 'bench', '--noCheck'], '..')) {
    throw new Error('The peers could not be compiled. Run `npx tsc --project bench` to see why.');
  }
}
