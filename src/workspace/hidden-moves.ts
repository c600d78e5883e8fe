import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { capture } from './capture.ts';
import { emptyFileId, type Entry, leftOut, type LeftOutReason } from './entry.ts';
import { ignoredArrivals } from './ignored-arrivals.ts';
import { foldersAbove } from './path-rules.ts';
import { findRenames } from './renames.ts';
import { fileAt, type Snapshot } from './snapshot.ts';

/** Of the uncommitted hidden files that no moved file shares a name with, only so many are opened. */
const MAX_RENAMED = 200;
const SIGN_IN_FILE = 'auth.json';
const HIDING: LeftOutReason[] = ['credential', 'codexignore', 'gitignore', 'unticked'];

interface Sides {
  before: Snapshot;
  after: Snapshot;
}

/**
 * Hiding a file must not send its text as that of a deleted file, nor may moving an unticked one send it as new.
 * `ignored` are the files and folders that Git ignores today.
 */
export async function withMovesHidden(
  { before, after }: Sides,
  ignored: ReadonlySet<string> | undefined,
  signal: AbortSignal,
): Promise<Sides> {
  const [deleted, added] = [onlyIn(before, after), onlyIn(after, before)];
  const nowIgnored = deleted.filter(
    (path) => [path, ...foldersAbove(path)].some((name) => ignored?.has(name)) && existsSync(join(after.root, path)),
  );
  const arrivals = await ignoredArrivals(after.root, ignored ?? [], deleted, signal);
  const nowHidden = await hiddenTwins(before, deleted, withIgnored(after, arrivals), HIDING, signal);
  const onceHidden = await hiddenTwins(after, added, before, ['unticked'], signal);
  return {
    before: hiding(before, [...nowIgnored.map((path): Hidden => [path, 'gitignore']), ...nowHidden]),
    after: hiding(after, onceHidden),
  };
}

type Hidden = [path: string, reason: LeftOutReason];

/** An empty file has nothing to give away. */
function onlyIn(side: Snapshot, other: Snapshot): string[] {
  const empty = emptyFileId(side.repository);
  return [...side.entries.keys()].filter(
    (path) => !other.entries.has(path) && (fileAt(side, path)?.oid ?? empty) !== empty,
  );
}

function hiding(snapshot: Snapshot, hidden: Hidden[]): Snapshot {
  if (hidden.length === 0) return snapshot;
  const entries = new Map(snapshot.entries);
  for (const [path, reason] of hidden) entries.set(path, leftOut(reason, entries.get(path)?.oid));
  return { ...snapshot, entries };
}

/** Only to compare with: a snapshot does not know ignored files even by name. */
function withIgnored(snapshot: Snapshot, paths: string[]): Snapshot {
  if (paths.length === 0) return snapshot;
  const named = paths
    .filter((path) => !snapshot.entries.has(path))
    .map((path) => [path, leftOut('gitignore')] as const);
  return {
    ...snapshot,
    entries: new Map([...snapshot.entries, ...named]),
    overlay: new Map([...snapshot.overlay, ...named]),
  };
}

/** Those of `paths` whose text the other side has in a changed file that it keeps out for one of these reasons. */
async function hiddenTwins(
  side: Snapshot,
  paths: string[],
  other: Snapshot,
  reasons: LeftOutReason[],
  signal: AbortSignal,
): Promise<Hidden[]> {
  if (paths.length === 0) return [];
  const hidden = new Map<string, LeftOutReason>();
  for (const [path, entry] of other.entries) {
    if (entry.type === 'left_out' && reasons.includes(entry.reason) && side.entries.get(path)?.oid !== entry.oid)
      hidden.set(path, entry.reason);
  }
  if (hidden.size === 0) return [];
  const added = [...hidden.keys()];
  const after = await unveiled(other, added, new Set(paths.map((path) => posix.basename(path))), signal);
  const twins = await findRenames({ before: side, after, deleted: paths, added, signal });
  return [...twins].map(([path, twin]) => [twin, hidden.get(path) ?? 'unticked']);
}

/** Only to compare with. An uncommitted file that was left out has no stored bytes, so today's stand in. */
async function unveiled(
  snapshot: Snapshot,
  paths: string[],
  movedNames: Set<string>,
  signal: AbortSignal,
): Promise<Snapshot> {
  const { root, repository, tree, overlay } = snapshot;
  let renamed = 0;
  const candidates = paths
    .filter((path) => overlay.get(path)?.type === 'left_out' && posix.basename(path) !== SIGN_IN_FILE)
    .filter((path) => movedNames.has(posix.basename(path)) || ++renamed <= MAX_RENAMED)
    .map((path) => ({ path }));
  const read = await capture({ root, repository, tree, candidates, filter: () => undefined, signal });
  const entries = new Map<string, Entry>();
  for (const path of paths) {
    const entry = read.get(path) ?? overlay.get(path) ?? tree.get(path);
    if (entry) entries.set(path, entry);
  }
  return { ...snapshot, entries };
}
