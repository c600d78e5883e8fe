import { dirname, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { simpleGit } from 'simple-git';
import { gitFailed } from '../catalogue/workspace.ts';
import { BridgeError, messageOf } from '../errors.ts';

export interface Repository {
  /** The top of the working tree, which may be above the workspace. */
  top: string;
  /** The workspace's path below `top`: empty, or ending in a slash. */
  prefix: string;
  hashAlgorithm: 'sha1' | 'sha256';
  isPartialClone: boolean;
  /** The filter drivers that the user's configuration defines. */
  filters: string[];
}

interface GitOptions {
  input?: string;
  signal?: AbortSignal;
  /** An exit code that is an answer, not a failure. */
  allowExit?: number;
  /** Takes the output as it arrives, in place of the result. */
  onOutput?: (chunk: Buffer) => void;
}

/** What Git needs to start and to find the user's configuration. Nothing else is inherited. */
const INHERITED =
  /^(path|home|homedrive|homepath|userprofile|xdg_config_home|systemroot|programdata|(local)?appdata|te?mp|tmpdir|sudo_uid|developer_dir)$/i;
const FIXED_ENV = {
  LC_ALL: 'C',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_LAZY_FETCH: '1',
  // Versions that do not know the variable above still cannot fetch: no protocol has this name.
  GIT_ALLOW_PROTOCOL: 'none',
};
const EMPTY_VARIABLE = 'CODEX_BRIDGE_EMPTY';
const FILTER_KEYS = ['clean', 'smudge', 'process', 'required'];

/** `-c` cannot express a key that holds an equals sign. */
function blank(key: string): string[] {
  return key.includes('=') ? [`--config-env=${key}=${EMPTY_VARIABLE}`] : ['-c', `${key}=`];
}

/** Runs a reading command in `top`, with every program that the configuration could name for it turned off. */
export async function git(
  { top, filters }: Pick<Repository, 'top' | 'filters'>,
  args: string[],
  { input, signal, allowExit, onOutput }: GitOptions = {},
): Promise<Buffer> {
  signal?.throwIfAborted();
  const programs = ['core.fsmonitor', ...filters.flatMap((name) => FILTER_KEYS.map((key) => `filter.${name}.${key}`))];
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  let output: Buffer[] = [];
  const client = simpleGit({
    // Windows looks for a program in the working folder first, so that must not be the project.
    baseDir: dirname(process.execPath),
    abort: signal,
    input: () => input,
    completion: { onClose: true, onExit: false },
    allowConfig: ['core.fsmonitor', 'filter.*'],
    allowEnvironment: [...Object.keys(FIXED_ENV), 'XDG_CONFIG_HOME'],
    unsafe: { allowUnsafeConfigPaths: true },
    errors(error, { exitCode, stdOut, stdErr }) {
      if (exitCode !== 0 && exitCode !== allowExit)
        return error ?? Buffer.concat([...stdErr, Buffer.from(` (${exitCode})`)]);
      // Taken as bytes, and out of the library's hands: it would decode them as text.
      output = stdOut.splice(0);
      return undefined;
    },
  }).env({ ...Object.fromEntries(inherited), ...FIXED_ENV, [EMPTY_VARIABLE]: '' });
  if (onOutput) client.outputHandler((_, stdout) => stdout.on('data', onOutput));
  try {
    await client.raw(['-C', top, ...programs.flatMap(blank), ...args]);
  } catch (error) {
    signal?.throwIfAborted();
    throw new BridgeError('git_failed', gitFailed(messageOf(error).trim()), { cause: error });
  }
  return Buffer.concat(onOutput ? [] : output);
}

/** Starts a command at once, and gives its output while it runs. */
export function gitStream(repository: Repository, args: string[], options: GitOptions): AsyncIterable<Buffer> {
  // A reader that has stopped hears of no failure.
  const chunks = new PassThrough({ objectMode: true }).on('error', () => {});
  git(repository, args, { ...options, onOutput: (chunk) => chunks.write(chunk) }).then(
    () => chunks.end(),
    (error: Error) => chunks.destroy(error),
  );
  return chunks;
}

/** The records of a command that was run with `-z`. */
export function records(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** The repository that holds `root`; none if there is none, or no Git program. */
export async function findRepository(root: string, signal?: AbortSignal): Promise<Repository | undefined> {
  const here = { top: root, filters: [] };
  const [location, config] = await Promise.allSettled([
    git(here, ['rev-parse', '--show-toplevel', '--show-prefix'], { signal }),
    git(here, ['config', '--list', '-z'], { signal }),
  ]);
  if (location.status === 'rejected') {
    if (/not a git repository \(or any|spawn git ENOENT/.test(messageOf(location.reason))) return undefined;
    throw location.reason;
  }
  if (config.status === 'rejected') throw config.reason;

  const [top = root, prefix = ''] = location.value.toString().split('\n');
  const settings = records(config.value);
  return {
    top: resolve(top),
    prefix,
    hashAlgorithm: settings.includes('extensions.objectformat\nsha256') ? 'sha256' : 'sha1',
    isPartialClone: settings.some((setting) => /^(extensions\.partialclone|remote\..*\.promisor)(\n|$)/.test(setting)),
    filters: [...new Set(settings.flatMap((setting) => /^filter\.(.*)\.\w+(?:\n|$)/.exec(setting)?.[1] ?? []))],
  };
}
