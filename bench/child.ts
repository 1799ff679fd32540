import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import { once } from 'node:events';

/** Another process of the benchmark, which answers each message with one of its own. */
export class Child {
  private readonly process: ChildProcess;

  constructor(script: URL) {
    this.process = fork(script);
  }

  /** With no message, waits for the one that the process sends when it is ready. */
  ask<Reply>(message?: Serializable): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const exited = (): void => reject(new Error(`${this.process.spawnargs.at(-1)} exited early.`));
      this.process.once('exit', exited).once('message', (reply) => {
        this.process.off('exit', exited);
        resolve(reply as Reply);
      });
      if (message !== undefined) this.process.send(message);
    });
  }

  stop(): Promise<void> {
    return terminate(this.process);
  }
}

export async function terminate(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}
