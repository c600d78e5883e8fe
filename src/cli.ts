import { keepCompiledCode } from './compiled-code.ts';
import { hasCode } from './errors.ts';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => {
  if (!hasCode(error, 'EPIPE')) throw error;
});

const args = process.argv.slice(2);
// Only code that is loaded after this call is kept.
keepCompiledCode(args[0] ?? '');
// Should the process end before the command does, it has failed.
process.exitCode = 1;
void import('../commands/program.ts').then(async ({ main }) => (process.exitCode = await main(args, process.env)));
