import { git, gitStream, type Repository } from './git.ts';
import { pace } from './pace.ts';

/** Bounds the memory of one `cat-file`. */
const BATCH_BYTES = 8 * 2 ** 20;
/** About what Git prints before each object. */
const HEADER_BYTES = 52;

export type Content = Buffer | 'too_large' | 'unreadable';

/** An object to read, and the paths that have it. */
export interface Wanted {
  oid: string;
  size: number | undefined;
  maxBytes: number;
  paths: string[];
}

const idLines = (objects: Wanted[]): string => objects.map(({ oid }) => `${oid}\n`).join('');

/** The content of each object, in no set order. `commit` is the one that they belong to. */
export async function* readObjects(
  repository: Repository,
  commit: string | undefined,
  objects: Wanted[],
  signal?: AbortSignal,
): AsyncGenerator<[Wanted, Content]> {
  await findSizes(repository, commit, objects, signal);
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

  const start = (batch: Wanted[] | undefined): AsyncIterable<Buffer> | Buffer[] =>
    batch ? gitStream(repository, ['cat-file', '--buffer', '--batch'], { input: idLines(batch), signal }) : [];
  let next = start(batches[0]);
  for (const [index, batch] of batches.entries()) {
    const output = next;
    // Git unpacks the next batch while this one is used.
    next = start(batches[index + 1]);
    const asked = batch.values();
    for await (const content of contentsIn(output)) {
      const { value: object } = asked.next();
      if (object) yield [object, content];
    }
  }
}

/** Cuts the output of `cat-file --batch` into its objects. */
async function* contentsIn(output: AsyncIterable<Buffer> | Buffer[]): AsyncGenerator<Content> {
  let chunks: Buffer[] = [];
  let missing = 0;
  for await (const chunk of output) {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) continue;
    let rest = Buffer.concat(chunks);
    for (let start = rest.indexOf('\n') + 1; start > 0; start = rest.indexOf('\n') + 1) {
      // An object that has gone since it was listed has no size.
      const [, type, size] = rest.toString('latin1', 0, start).split(' ');
      const end = size === undefined ? start : start + Number(size) + 1;
      missing = end - rest.length;
      if (missing > 0) break;
      yield type === 'blob' ? rest.subarray(start, end - 1) : 'unreadable';
      rest = rest.subarray(end);
    }
    chunks = [rest];
  }
}

/** Asks for the sizes that the listing did not give. An object that Git lacks stays without one. */
async function findSizes(
  repository: Repository,
  commit: string | undefined,
  objects: Wanted[],
  signal?: AbortSignal,
): Promise<void> {
  const absent = commit ? await unfetchedObjects(repository, commit, signal) : new Set();
  const unknown = objects.filter(({ oid, size }) => size === undefined && !absent.has(oid));
  if (unknown.length === 0) return;
  const output = await git(repository, ['cat-file', '--buffer', '--batch-check'], { input: idLines(unknown), signal });
  const headers = output.toString().split('\n');
  for (const [index, object] of unknown.entries()) {
    const [, type, size] = headers[index]?.split(' ') ?? [];
    if (type === 'blob') object.size = Number(size);
    await pace(signal);
  }
}

/** Asking for an object that a partial clone has not fetched would end the whole command. */
async function unfetchedObjects(repository: Repository, commit: string, signal?: AbortSignal): Promise<Set<string>> {
  if (!repository.isPartialClone) return new Set();
  const args = ['rev-list', '--objects', '--no-object-names', '--missing=print', '--no-walk', commit];
  return new Set((await git(repository, args, { signal })).toString().match(/(?<=^\?)\w+/gm));
}
