import { createHash } from 'node:crypto';
import type { Repository } from './git.ts';

/** A larger file is left out. */
export const MAX_FILE_BYTES = 8 * 2 ** 20;
/** Of uncommitted files in all; past it, the largest are left out. */
export const MAX_CAPTURED_BYTES = 128 * 2 ** 20;
/** More uncommitted files than this are refused. */
export const MAX_CAPTURED_FILES = 100_000;

export const LEFT_OUT_REASONS = [
  'credential',
  'codexignore',
  'gitignore',
  'filtered',
  'unticked',
  'symlink',
  'nested_repository',
  'dependencies',
  'too_large',
  'unreadable',
] as const;
export type LeftOutReason = (typeof LEFT_OUT_REASONS)[number];

/** A file as committed. Its bytes stay in Git. */
interface Committed {
  type: 'committed';
  oid: string;
  executable: boolean;
  /** In bytes, where the listing gave it. */
  size: number | undefined;
}

/** A file as it was on disk. `oid` is the id that Git would give it, after converting line endings; `rawOid`, before. */
export interface Captured {
  type: 'captured';
  oid: string;
  rawOid: string;
  executable: boolean;
  bytes: Buffer;
}

/** A name only. `oid` is any value that changes when the thing does. */
export interface LeftOut {
  type: 'left_out';
  oid: string;
  reason: LeftOutReason;
}

export type FileEntry = Committed | Captured;
export type Entry = FileEntry | LeftOut;

/** How the disk differs from a commit, by path; `null` is a deleted file. */
export type Overlay = Map<string, Captured | LeftOut | null>;

export function leftOut(reason: LeftOutReason, oid = ''): LeftOut {
  return { type: 'left_out', oid, reason };
}

/** The id that Git gives to these bytes. */
export function objectId(bytes: Uint8Array, repository: Repository | undefined): string {
  const hash = createHash(repository?.hashAlgorithm ?? 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** All empty files share it, so it says nothing of where a file came from. */
export function emptyFileId(repository: Repository | undefined): string {
  return objectId(Buffer.alloc(0), repository);
}

export function withLineFeeds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

export function sameContent(a: Entry, b: Entry): boolean {
  const rawOid = (entry: Entry): string => (entry.type === 'captured' ? entry.rawOid : entry.oid);
  return a.oid === b.oid || rawOid(a) === rawOid(b);
}
