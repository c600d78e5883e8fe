import { hash } from 'node:crypto';
import { BoundedCache } from './bounded-cache.ts';
import type { Candidate } from './capture.ts';
import { type Entry, leftOut } from './entry.ts';
import { git, records, type Repository } from './git.ts';
import { pace } from './pace.ts';
import { dependencyFolderOf } from './path-rules.ts';

const MODE = { absent: '000000', executable: '100755', symlink: '120000', submodule: '160000' };

/** In files. */
const trees = new BoundedCache<ReadonlyMap<string, Entry>>(200_000);

/** Everything that a commit has inside the workspace. */
export async function listCommit(
  repository: Repository,
  commit: string,
  signal?: AbortSignal,
): Promise<ReadonlyMap<string, Entry>> {
  const { top, prefix } = repository;
  const key = `${commit} ${top} ${prefix}`;
  const known = trees.get(key);
  if (known) return known;
  // A partial clone would have to fetch a file to tell its size.
  const sizes = repository.isPartialClone ? [] : ['--long'];
  const listing = await git(repository, ['ls-tree', '-r', '-z', ...sizes, commit, '--', `./${prefix}`], { signal });
  const tree = await treeOf(listing, prefix, signal);
  return trees.set(key, tree, tree.size + 1);
}

/** What the next commit would have. A file with a conflict is not staged yet, so it stays as in `committed`. */
export async function listIndex(
  repository: Repository,
  committed: ReadonlyMap<string, Entry>,
  signal?: AbortSignal,
): Promise<Map<string, Entry>> {
  const { prefix } = repository;
  const format = ['--cached', '--raw', '-z', '--no-renames', '--no-abbrev', '--ita-invisible-in-index'];
  const head = await git(repository, ['rev-parse', '--verify', '--quiet', 'HEAD'], { signal, allowExit: 1 });
  const base = head.toString().trim() || emptyTreeId(repository);
  const fields = records(await git(repository, ['diff-index', ...format, base, '--', `./${prefix}`], { signal }));
  const tree = new Map(committed);
  for (let index = 0; index < fields.length; index += 2) {
    const [, mode = '', , oid = '', status] = fields[index]?.split(' ') ?? [];
    const path = fields[index + 1]?.slice(prefix.length) ?? '';
    if (status === 'D') tree.delete(path);
    else if (status !== 'U') tree.set(path, entryOf(mode, oid));
    await pace(signal);
  }
  return tree;
}

function emptyTreeId({ hashAlgorithm }: Repository): string {
  return hash(hashAlgorithm, 'tree 0\0');
}

function entryOf(mode: string, oid: string, size?: number): Entry {
  if (mode === MODE.symlink) return leftOut('symlink', oid);
  if (mode === MODE.submodule) return leftOut('nested_repository', oid);
  return { type: 'committed', oid, executable: mode === MODE.executable, size };
}

async function treeOf(listing: Buffer, prefix: string, signal?: AbortSignal): Promise<Map<string, Entry>> {
  const tree = new Map<string, Entry>();
  for (const record of records(listing)) {
    const tab = record.indexOf('\t');
    // The size of a missing object is `BAD`.
    const [, mode = '', oid = '', size] = /^(\d+) \w+ (\w+) *(\d+)?/.exec(record) ?? [];
    tree.set(record.slice(tab + 1 + prefix.length), entryOf(mode, oid, size ? Number(size) : undefined));
    if (tree.size % 128 === 0) await pace(signal);
  }
  return tree;
}

interface Status {
  /** None before the first commit. */
  commit: string | undefined;
  deleted: string[];
  candidates: Candidate[];
  /** Files, and folders with a slash at the end. */
  ignored: Set<string>;
}

/** What may differ between the last commit and the disk. Git does not look inside an ignored folder. */
export async function readStatus(repository: Repository, signal?: AbortSignal): Promise<Status> {
  const { prefix } = repository;
  const format = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  // Looking inside a submodule would run Git there, under that submodule's own configuration.
  const args = ['status', ...format, '--ignored=matching', '--ignore-submodules=dirty', '--', `./${prefix}`];
  const status: Status = { commit: undefined, deleted: [], candidates: [], ignored: new Set() };
  const dependencies = new Set<string>();

  for (const record of records(await git(repository, args, { signal }))) {
    const fields = record.split(' ');
    const pathAfter = (count: number): string => fields.slice(count).join(' ').slice(prefix.length);
    if (fields[0] === '#') {
      if (fields[1] === 'branch.oid' && fields[2] !== '(initial)') status.commit = fields[2];
    } else if (fields[0] === '!') {
      status.ignored.add(pathAfter(1));
    } else if (fields[0] === '?') {
      const path = pathAfter(1);
      const folder = dependencyFolderOf(path);
      if (folder) dependencies.add(folder);
      else if (path.endsWith('/')) status.candidates.push({ path: path.slice(0, -1), reason: 'nested_repository' });
      else status.candidates.push({ path });
    } else {
      const [path, mode] = fields[0] === 'u' ? [pathAfter(10), fields[6]] : [pathAfter(8), fields[5]];
      if (mode === MODE.absent) status.deleted.push(path);
      else if (mode === MODE.submodule) status.candidates.push({ path, reason: 'nested_repository' });
      else status.candidates.push({ path, executable: mode === MODE.executable });
    }
    await pace(signal);
  }
  for (const path of dependencies) status.candidates.push({ path, reason: 'dependencies' });
  return status;
}

/** Whether Git would ignore a new file in the workspace whatever its name, and not just the files that are there. */
export async function ignoresAnyFile(repository: Repository, signal?: AbortSignal): Promise<boolean> {
  const args = ['--no-literal-pathspecs', 'check-ignore', '--', `./${repository.prefix}any-name`];
  return (await git(repository, args, { signal, allowExit: 1 })).length > 0;
}
