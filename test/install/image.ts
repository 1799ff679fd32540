import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { copyRepo, launch, newcomerEnv } from './scratch.ts';

export interface Stage {
  /** The folder that stands for `/`. */
  root: string;
  workdir: string;
  env: Record<string, string>;
  /** The arguments of the instructions that only describe the container. */
  declared: Record<string, string>;
}

const DECLARATIONS = ['USER', 'VOLUME', 'EXPOSE', 'HEALTHCHECK', 'ENTRYPOINT', 'CMD'];

/** Moves every absolute path in a command or a value under the stage's root. */
export function rooted(stage: Stage, text: string) {
  return text.replace(/(?<=^|[\s="'])\//g, `${stage.root}/`);
}

/** Carries out the Dockerfile with no Docker: each stage is a folder, and this Node.js stands in for the base image. */
export async function buildImage(scratch: string) {
  const context = join(scratch, 'context');
  copyRepo(context);
  const instructions = linesOf(join(context, 'Dockerfile'));
  applyIgnoreFile(context);
  const env = newcomerEnv(scratch);
  const stages = new Map<string, Stage>();
  let stage: Stage;
  for (const line of instructions) {
    const [word, ...args] = line.split(/\s+/);
    const rest = args.join(' ');
    if (word === 'FROM') {
      const root = join(scratch, `stage-${stages.size}`);
      const bin = join(root, 'usr/local/bin');
      mkdirSync(bin, { recursive: true });
      stage = { root, workdir: root, env: { ...env, PATH: bin + delimiter + env.PATH }, declared: {} };
      stages.set(args[2] ?? root, stage);
    } else if (word === 'WORKDIR') {
      stage.workdir = rooted(stage, rest);
      mkdirSync(stage.workdir, { recursive: true });
    } else if (word === 'ENV') {
      Object.assign(stage.env, Object.fromEntries(args.map((pair) => rooted(stage, pair).split('='))));
    } else if (word === 'COPY') {
      const from = args[0].startsWith('--from=') ? stages.get(args.shift().slice('--from='.length)).root : context;
      const to = args.pop();
      for (const source of args) {
        const target = join(stage.workdir, to, to.endsWith('/') ? basename(source) : '');
        cpSync(join(from, source), target, { recursive: true, verbatimSymlinks: true });
      }
    } else if (word === 'RUN') {
      // Only root may give a file away, so whoever runs the test stands in for the image's user.
      const command = rooted(stage, rest).replace(/-o \d+ -g \d+/, `-o ${process.getuid()} -g ${process.getgid()}`);
      const { status, output } = await launch(['sh', '-c', command], stage.workdir, stage.env).ended;
      if (status !== 0) throw new Error(`${line} failed:\n${output}`);
    } else if (DECLARATIONS.includes(word)) stage.declared[word] = rest;
    else throw new Error(`This test cannot carry out ${word}.`);
  }
  return stage;
}

function applyIgnoreFile(context: string) {
  const [first, ...allowed] = linesOf(join(context, '.dockerignore'));
  if (first !== '*' || !allowed.every((rule) => rule[0] === '!' && existsSync(join(context, rule.slice(1))))) {
    throw new Error('.dockerignore should be "*", then the top-level names to keep.');
  }
  for (const name of readdirSync(context)) {
    if (!allowed.includes(`!${name}`)) rmSync(join(context, name), { recursive: true });
  }
}

function linesOf(file: string) {
  const lines = readFileSync(file, 'utf8').replaceAll('\\\n', ' ').split('\n');
  return lines.filter((line) => line.trim() && !line.startsWith('#'));
}
