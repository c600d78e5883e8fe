// Clears a job's site away once its runner is gone, however that ended. The runner's end closes our standard input.
import { text } from 'node:stream/consumers';
import { endProcesses } from '../platform/leftovers.ts';
import { removeUnlessHeld } from './hold.ts';

async function guard([mark = '', ...folders]: string[]): Promise<void> {
  // Each line names the worker's process group; an empty one says that it has ended.
  const group = (await text(process.stdin)).split('\n').at(-2);
  await endProcesses(mark, Number(group) || undefined);
  for (const folder of folders) await removeUnlessHeld(folder);
}

void guard(process.argv.slice(2));
