import { BoundedCache } from './bounded-cache.ts';
import { readFromDisk } from './disk.ts';
import { MAX_FILE_BYTES, objectId, withLineFeeds } from './entry.ts';
import { git, type Repository } from './git.ts';
import { pace } from './pace.ts';
import { fileAt, type Snapshot } from './snapshot.ts';

/** Bounds both the memory of one `cat-file` and the time to join its output. */
const BATCH_BYTES = 8 * 2 ** 20;
/** About what Git prints before each object. */
const HEADER_BYTES = 52;

const RECENT_BYTES = 16 * 2 ** 20;
/** Saves starting Git again for files that were just read. */
const recent = new BoundedCache<Buffer>(RECENT_BYTES);

export type Content = Buffer | 'too_large' | 'unreadable';

/** An object to read, and the paths that have it. */
interface Wanted {
  oid: string;
  size: number | undefined;
  maxBytes: number;
  paths: string[];
}

/**
 * The content of every path that is a file of the snapshot, in no set order. A committed file comes as Git stores it,
 * which suits reading; to write one back, start from `readWorkingBytes`.
 */
export async function* readFiles(
  snapshot: Snapshot,
  paths: Iterable<string>,
  signal?: AbortSignal,
  maxBytes: (path: string) => number = () => MAX_FILE_BYTES,
): AsyncGenerator<[path: string, content: Content]> {
  const wanted = new Map<string, Wanted>();
  let count = 0;
  for (const path of paths) {
    const entry = fileAt(snapshot, path);
    const bytes = entry?.type === 'captured' ? entry.bytes : entry && recent.get(entry.oid);
    if (bytes) {
      yield [path, bytes.length > maxBytes(path) ? 'too_large' : bytes];
    } else if (entry?.type === 'committed') {
      const { oid, size } = entry;
      const object = wanted.get(oid) ?? { oid, size, maxBytes: maxBytes(path), paths: [] };
      object.paths.push(path);
      wanted.set(oid, object);
    }
    if (bytes || ++count % 128 === 0) await pace(signal);
  }
  const { repository, commit } = snapshot;
  if (!repository || wanted.size === 0) return;
  await findSizes(repository, commit, wanted, signal);
  let room = RECENT_BYTES / 2;
  for await (const [object, content] of readObjects(repository, wanted.values(), signal)) {
    // A copy, or one small file would keep its whole batch alive. A long read would only evict its own start.
    if (typeof content !== 'string' && (room -= content.length) > 0)
      recent.set(object.oid, Buffer.from(content), content.length + 200);
    for (const path of object.paths) yield [path, content];
    await pace(signal);
  }
}

/** One file's bytes; none if it is not in the snapshot or cannot be read. */
export async function readFile(snapshot: Snapshot, path: string, signal?: AbortSignal): Promise<Buffer | undefined> {
  const [file] = await Array.fromAsync(readFiles(snapshot, [path], signal));
  return typeof file?.[1] === 'object' ? file[1] : undefined;
}

/**
 * A file's bytes as they were on disk: with CRLF, say, where Git stores LF. Exact for a changed file, and for a clean
 * one that is still untouched; for a clean one that was edited since, as Git would check it out.
 */
export async function readWorkingBytes(snapshot: Snapshot, path: string): Promise<Buffer | undefined> {
  const { root, repository } = snapshot;
  const entry = fileAt(snapshot, path);
  if (entry?.type === 'captured') return entry.bytes;
  if (!entry || !repository) return undefined;
  const current = await readFromDisk(root, path);
  const isUntouched = (bytes: Buffer): boolean => objectId(bytes, repository) === entry.oid;
  if (current && (isUntouched(current) || isUntouched(withLineFeeds(current)))) return current;
  if (!(await readFile(snapshot, path))) return undefined;
  return git(repository, ['cat-file', '--filters', `--path=${repository.prefix}${path}`, entry.oid]);
}

async function catFile(repository: Repository, mode: string, objects: Wanted[], signal?: AbortSignal): Promise<Buffer> {
  if (objects.length === 0) return Buffer.alloc(0);
  const input = objects.map(({ oid }) => `${oid}\n`).join('');
  return git(repository, ['cat-file', '--buffer', mode], { input, signal });
}

/** Asks for the sizes that the listing did not give. An object that Git lacks stays without one. */
async function findSizes(
  repository: Repository,
  commit: string | undefined,
  wanted: Map<string, Wanted>,
  signal?: AbortSignal,
): Promise<void> {
  const absent = commit ? await unfetchedObjects(repository, commit, signal) : new Set();
  const unknown = [...wanted.values()].filter(({ oid, size }) => size === undefined && !absent.has(oid));
  const headers = (await catFile(repository, '--batch-check', unknown, signal)).toString().split('\n');
  for (const [index, object] of unknown.entries()) {
    const [, type, size] = headers[index]?.split(' ') ?? [];
    if (type === 'blob') object.size = Number(size);
    await pace(signal);
  }
}

async function* readObjects(
  repository: Repository,
  objects: Iterable<Wanted>,
  signal?: AbortSignal,
): AsyncGenerator<[Wanted, Content]> {
  const batches: Wanted[][] = [];
  let room = 0;
  for (const object of objects) {
    const { size, maxBytes } = object;
    if (size === undefined || size > maxBytes) {
      yield [object, size === undefined ? 'unreadable' : 'too_large'];
      continue;
    }
    room -= size + HEADER_BYTES;
    if (room < 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(object);
  }

  let reading = catFile(repository, '--batch', batches[0] ?? [], signal);
  for (const [index, batch] of batches.entries()) {
    const output = await reading;
    // Git unpacks the next batch while this one is used. If the reader stops early, nobody awaits it.
    reading = catFile(repository, '--batch', batches[index + 1] ?? [], signal);
    reading.catch(() => {});
    let offset = 0;
    for (const object of batch) {
      const start = output.indexOf('\n', offset) + 1;
      // The object may have gone since it was listed.
      const [, type, size] = output.toString('latin1', offset, start).split(' ');
      offset = size === undefined ? start : start + Number(size) + 1;
      yield [object, type === 'blob' ? output.subarray(start, offset - 1) : 'unreadable'];
    }
  }
}

/** Asking for an object that a partial clone has not fetched would end the whole command. */
async function unfetchedObjects(repository: Repository, commit: string, signal?: AbortSignal): Promise<Set<string>> {
  if (!repository.isPartialClone) return new Set();
  const args = ['rev-list', '--objects', '--no-object-names', '--missing=print', '--no-walk', commit];
  return new Set((await git(repository, args, { signal })).toString().match(/(?<=^\?)\w+/gm));
}
