import { lstat, readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { typeOfEntry } from '../platform/files.ts';
import { pace } from './pace.ts';
import { dependencyFolderOf, isCredentialPath } from './path-rules.ts';

/** A build that overwrites its copy of a file, and keeps the file's date, leaves the same times as a move. */
const BUILD_FOLDER =
  /(^|\/)\.?(_?build|_site|dist|out|output|lib|bin|obj|target|debug|release|publish|public|static\w*|next|nuxt)\/$/i;
/** Where programs keep their sign-in files, which are never opened. */
const TOOL_FOLDER = /(^|\/)\.[^/]+\//;
/** A program that copies a file may set its mode or date this much later. */
const SETTLING_MS = 500;
const MAX_LOOKALIKES = 2000;

interface Place {
  path: string;
  inMovedFolder: boolean;
}

/** Only a move changes a file's status without creating it or writing to it. That tells it from a copy. */
async function wasMoved(root: string, { path, inMovedFolder }: Place): Promise<boolean> {
  if (inMovedFolder) return true;
  const stats = await lstat(join(root, path)).catch(() => undefined);
  return stats !== undefined && stats.ctimeMs > Math.max(stats.mtimeMs, stats.birthtimeMs) + SETTLING_MS;
}

/** The ignored files. Inside an ignored folder, only folders that have one of `folderNames` are entered. */
async function* filesOf(root: string, ignored: Iterable<string>, folderNames: Set<string>): AsyncGenerator<Place> {
  const queue = [...ignored]
    .filter((path) => !BUILD_FOLDER.test(path) && !dependencyFolderOf(path))
    .map((path) => ({ path, inMovedFolder: false }));
  for (const place of queue) {
    if (!place.path.endsWith('/')) {
      yield place;
      continue;
    }
    const inMovedFolder = await wasMoved(root, place);
    for (const child of await readdir(join(root, place.path), { withFileTypes: true }).catch(() => [])) {
      if (!typeOfEntry(child).isDirectory()) queue.push({ path: place.path + child.name, inMovedFolder });
      else if (folderNames.has(child.name)) queue.push({ path: `${place.path}${child.name}/`, inMovedFolder });
    }
  }
}

/** The ignored files that were moved there, and could be one of `deleted` by their name or else their extension. */
export async function ignoredArrivals(
  root: string,
  ignored: Iterable<string>,
  deleted: string[],
  signal: AbortSignal,
): Promise<string[]> {
  if (deleted.length === 0) return [];
  const names = new Set(deleted.map((path) => posix.basename(path)));
  const extensions = new Set(deleted.map((path) => posix.extname(path)));
  const folderNames = new Set(deleted.flatMap((path) => path.split('/').slice(0, -1)));
  const [byName, byExtension]: [Place[], Place[]] = [[], []];
  for await (const file of filesOf(root, ignored, folderNames)) {
    const { base, name, ext } = posix.parse(file.path);
    if (names.has(base) || names.has(name)) byName.push(file);
    else if (extensions.has(ext)) byExtension.push(file);
    await pace(signal);
  }
  const arrivals: string[] = [];
  for (const file of [...byName, ...byExtension].slice(0, MAX_LOOKALIKES)) {
    const maySignIn = TOOL_FOLDER.test(file.path) && isCredentialPath(file.path);
    if (!maySignIn && (await wasMoved(root, file))) arrivals.push(file.path);
  }
  return arrivals;
}
