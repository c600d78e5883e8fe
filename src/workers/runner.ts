// The process that owns one worker job: it waits for its turn, holds the deadline, records the result and exits.
import { json } from 'node:stream/consumers';
import { Store } from '../../state/store.ts';
import { Jobs } from '../jobs/jobs.ts';
import type { Assignment } from './assignment.ts';

async function run(): Promise<void> {
  const assignment = (await json(process.stdin)) as Assignment;
  const store = new Store(assignment.stateDirectory);
  const jobs = new Jobs(store);
  process.on('SIGTERM', () => void jobs.close());

  await jobs.adopt<Assignment['task']['kind']>(assignment.id, async (job) => {
    // Loaded only now, so that a queued runner stays small.
    const { work } = await import('./work.ts');
    return work(assignment, job, store);
  });
  await jobs.close();
  store.database.close();
  // Whatever outlasted its time to stop is now the guard's to clear away.
  process.exit();
}

void run();
