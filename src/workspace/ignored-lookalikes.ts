import { readdir } from 'node:fs/promises';
import { join, type ParsedPath, posix } from 'node:path';
import { pace } from './pace.ts';
import { dependencyFolderOf, isCredentialPath } from './path-rules.ts';

/** These keep copies of deleted files that nobody moved there. */
const BUILD_FOLDER =
  /^(_?(build|site)|dist|out|output|lib|bin|obj|target|debug|release|coverage|vendor|site-packages|\.[^/]*cache|\.(next|nuxt|tox|history))$/i;
/** Where programs keep their sign-in files, which are never opened. */
const TOOL_FOLDER = /(^|\/)\.[^/]+\//;

const foldersOf = (path: string): string[] => path.split('/').slice(0, -1);

/**
 * The ignored files that could be one of `deleted` after a move: they have its extension or its name, perhaps with
 * an ending such as `.bak`. Inside an ignored folder, only folders that one of `deleted` was in are entered.
 */
export async function ignoredLookalikes(
  root: string,
  ignored: Iterable<string>,
  deleted: string[],
  signal: AbortSignal,
): Promise<string[]> {
  if (deleted.length === 0) return [];
  const marks = new Set(deleted.flatMap((path) => [posix.basename(path), posix.extname(path)]).filter(Boolean));
  const isAlike = ({ base, name, ext }: ParsedPath): boolean => [base, name, ext].some((mark) => marks.has(mark));
  const folderNames = new Set(deleted.flatMap(foldersOf));
  const isBuilt = (path: string): boolean =>
    foldersOf(path).some((name) => BUILD_FOLDER.test(name) && !folderNames.has(name));
  const found: string[] = [];
  const queue = [...ignored].filter((path) => !isBuilt(path) && !dependencyFolderOf(path));
  for (const path of queue) {
    await pace(signal);
    if (!path.endsWith('/')) {
      if (isAlike(posix.parse(path)) && !(TOOL_FOLDER.test(path) && isCredentialPath(path))) found.push(path);
    } else {
      for (const child of await readdir(join(root, path), { withFileTypes: true }).catch(() => [])) {
        if (!child.isDirectory()) queue.push(path + child.name);
        else if (folderNames.has(child.name)) queue.push(`${path}${child.name}/`);
      }
    }
  }
  return found;
}
