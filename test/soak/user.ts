import { watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WORKER_KINDS } from '../../src/workers/requests.ts';
import { preflightOf, type Reply } from '../support/mcp.ts';
import type { ProjectFolder } from '../support/project-folder.ts';
import { cliFrontEnd, type FrontEnd } from './front-ends.ts';
import { kill, processesOf } from './processes.ts';
import { differences, halfWritten, NEW, OLD } from './project.ts';
import type { Random } from './random.ts';
import type { Stage } from './stage.ts';

export const STORIES = ['review', 'plan', 'fix', 'cancel', 'worker'] as const;
export type Story = (typeof STORIES)[number];

export interface Tally {
  acknowledged: Set<string>;
  count(event: string): void;
  problems: string[];
}

interface Setting {
  stage: Stage;
  project: ProjectFolder;
  random: Random;
  /** In percent, for each job and each write. */
  killChance: number;
  tally: Tally;
  signal: AbortSignal;
}

/** One thing that a user does in their project, through whichever front ends, while things die around them. */
export async function act(story: Story, name: string, { stage, project, random, killChance, tally, signal }: Setting) {
  const { store, harness, servers, modelCalls } = stage;
  const { root } = project;
  const cli = cliFrontEnd(stage.env);
  const anyFrontEnd = () => random.pick([harness, cli, ...servers]);
  const pending: Promise<unknown>[] = [];
  const later = (step: Promise<unknown>) =>
    pending.push(step.catch((error) => tally.problems.push(`${name}: ${error}`)));

  async function killFrontEnd(victim: FrontEnd, when = '') {
    if (await victim.kill()) tally.count(`killed ${victim.name}${when}`);
  }
  function killProgram(program: string, pattern: string, choice: number) {
    const running = processesOf(stage.folder).filter(({ command }) => command.includes(pattern));
    const victim = running[choice % running.length];
    if (victim && kill(victim.pid)) tally.count(`killed ${program}`);
  }
  /** Only the product mends things, and it does so when it is called. */
  async function until(condition: () => boolean) {
    for (let polls = 1; !condition(); polls++) {
      await sleep(50, undefined, { signal });
      if (polls % 10 === 0) await servers[0].send({ type: 'status' }, root);
    }
  }
  const jobTitled = (label: string) =>
    store.jobs.list({ workspace: root, limit: 5 }).find(({ title }) => title.includes(label));

  /** Starts a job, perhaps with a kill soon after the request or during the model's answer, and awaits its end. */
  async function run(label: string, owner: FrontEnd, start: () => Promise<Reply | undefined>) {
    const [delayMs, choice] = [random.below(300), random.below(60)];
    async function strike() {
      await sleep(delayMs);
      if (choice % 3 > 0) await killFrontEnd(owner);
      else if (story === 'worker') killProgram('runner', `runner.cjs ${jobTitled(label)?.id}`, choice);
      else killProgram('codex', ' app-server', choice / 3);
    }
    if (random.percent(killChance)) {
      if (random.percent(30)) later(strike());
      else modelCalls.once(label, () => later(strike()));
    }
    const id: string | undefined = (await start())?.id;
    if (id) tally.acknowledged.add(id);
    if (id) await until(() => store.jobs.summary(id)?.finished_at !== null);
    modelCalls.removeAllListeners(label);
    const job = id ? store.jobs.job(id) : undefined;
    return job?.status === 'completed' ? job : undefined;
  }
  function ask(request: { type: 'review' | 'plan' } | { type: 'fix'; id: string }) {
    const [text, owner] = [`${name}-${request.type}`, anyFrontEnd()];
    return run(text, owner, () => owner.send({ ...request, text }, root));
  }

  /** Applies or restores until it is done. A kill comes at one of the changes that the folder sees meanwhile. */
  async function write(type: 'apply' | 'restore', id: string, code: string) {
    const isApplied = () => store.jobs.summary(id)?.proposal_state === 'applied';
    for (let chance = killChance; isApplied() !== (type === 'apply'); chance /= 2) {
      const writer = type === 'apply' ? anyFrontEnd() : random.pick([harness, cli, cli]);
      let changesLeft = random.percent(chance) ? random.below(50) : Infinity;
      const watcher = watch(join(root, 'src'), () => changesLeft-- === 0 && later(killFrontEnd(writer, ' in a write')));
      const reply = await writer.send({ type, id, code }, root).finally(() => watcher.close());
      const problems = halfWritten(root);
      const isUnfinished = () => store.checkpoints.journals().some(({ job_id }) => job_id === id);
      const isMixed = [OLD, NEW].every((files) => differences(root, files).some((what) => what.endsWith('disagrees')));
      if (isUnfinished()) tally.count(isMixed ? 'writes cut between two files' : 'writes cut elsewhere');
      await until(() => !isUnfinished());
      problems.push(...differences(root, isApplied() ? NEW : OLD));
      if (reply && isApplied() !== (type === 'apply')) problems.push(`the ${type} was acknowledged and not recorded`);
      if (problems.length > 0) throw new Error(problems.join(', '));
    }
    tally.count(type);
  }

  const stories = {
    review: () => ask({ type: 'review' }),
    plan: () => ask({ type: 'plan' }),
    async fix() {
      const review = await ask({ type: 'review' });
      const fix = review && (await ask({ type: 'fix', id: review.id }));
      if (fix?.kind !== 'fix' || !fix.result) return;
      await write('apply', fix.id, fix.result.code);
      await write('restore', fix.id, fix.result.code);
    },
    cancel() {
      const [canceller, delayMs] = [random.pick([harness, ...servers]), random.below(300)];
      modelCalls.once(`${name}-plan`, () => {
        const { id } = jobTitled(`${name}-plan`)!;
        later(sleep(delayMs).then(() => canceller.send({ type: 'cancel', id }, root)));
      });
      return ask({ type: 'plan' });
    },
    async worker() {
      const [server, kind, prompt] = [random.pick(servers), random.pick(WORKER_KINDS), `${name}-worker`];
      const target = preflightOf(project, 'implement', ['src']);
      const expected_target_fingerprint = (await server.call('preflight', target))?.target_fingerprint;
      const request = { ...target, kind, request_id: prompt, prompt, expected_target_fingerprint };
      if (expected_target_fingerprint) await run(prompt, server, () => server.call('run', request));
    },
  };
  try {
    await stories[story]();
  } finally {
    await Promise.all(pending);
  }
}
