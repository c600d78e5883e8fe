import { BoundedCache } from './bounded-cache.ts';
import { readFromDisk } from './disk.ts';
import { MAX_FILE_BYTES, objectId, withLineFeeds } from './entry.ts';
import { type Content, readObjects, type Wanted } from './git-objects.ts';
import { git } from './git.ts';
import { pace } from './pace.ts';
import { fileAt, type Snapshot } from './snapshot.ts';

const RECENT_BYTES = 16 * 2 ** 20;
/** Saves starting Git again for files that were just read. */
const recent = new BoundedCache<Buffer>(RECENT_BYTES);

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
  let room = RECENT_BYTES / 2;
  for await (const [object, content] of readObjects(repository, commit, [...wanted.values()], signal)) {
    // A copy, or one small file would keep its neighbours alive. A long read would only evict its own start.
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
