import { execFileSync } from 'node:child_process';

export default function buildDashboard() {
  // Vite would take the runner's NODE_ENV, and make a build for development.
  execFileSync('npm', ['run', '--silent', 'build:dashboard'], { env: { ...process.env, NODE_ENV: 'production' } });
}
