import type { Reporter, TestModule } from 'vitest/node';

/** Fails a run in which anything was skipped. */
export class NoSkips implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      console.error(`Skipped, which BELFRY_TEST_NO_SKIPS forbids: ${test.fullName}`);
      process.exitCode = 1;
    }
  }
}
