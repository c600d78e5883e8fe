import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFiles } from '../../src/workspace/read.ts';
import { takeSnapshot } from '../../src/workspace/snapshot.ts';
import { createProject } from '../support/project.ts';

const noise = (seed, length) => createHash('shake128', { outputLength: length }).update(seed).digest();
const read = async (snapshot) => new Map(await Array.fromAsync(readFiles(snapshot, snapshot.entries.keys())));

test('files of any size come whole, across the chunks of a pipe and across batches', async () => {
  const sizes = [0, 1, 65_480, 65_536, 3e6, 3e6, 3e6, 3e6, ...Array.from({ length: 1500 }, (_, n) => n % 97)];
  const committed = Object.fromEntries(sizes.map((size, n) => [`${n}.bin`, noise(String(n), size)]));
  const files = await read(await takeSnapshot(createProject({ committed }).root));
  expect(Object.keys(committed).filter((path) => !committed[path].equals(files.get(path)))).toEqual([]);
});

test.each(['before', 'after'])('an object that is lost %s the listing costs only its own file', async (when) => {
  const committed = { 'a.txt': `first ${when}\n`, 'b.txt': `lost ${when}\n`, 'c.txt': `last ${when}\n` };
  const { root, git } = createProject({ committed });
  const oid = git('rev-parse', 'HEAD:b.txt').trim();
  const lose = () => rmSync(join(root, '.git/objects', oid.slice(0, 2), oid.slice(2)));
  if (when === 'before') lose();
  const snapshot = await takeSnapshot(root);
  if (when === 'after') lose();
  const files = [...(await read(snapshot))].map(([path, content]) => [path, String(content)]);
  expect(Object.fromEntries(files)).toEqual({ ...committed, 'b.txt': 'unreadable' });
});
