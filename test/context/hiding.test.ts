import { mkdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Store } from '../../state/store.ts';
import { ignoredArrivals } from '../../src/workspace/ignored-arrivals.ts';
import { createProject } from '../support/project.ts';
import { choose, numbered } from './support.ts';

const PRIVATE = numbered(6, (n) => `private words ${n}`);

describe('hiding a committed file does not send it as deleted', () => {
  const ways = {
    gitignore({ git, write }) {
      git('rm', '-q', '--cached', 'deal.md');
      write({ '.gitignore': 'deal.md\n' });
    },
    codexignore: ({ write }) => write({ 'deal.md': null, 'private/terms.md': `${PRIVATE}and one more\n` }),
    credential: ({ write }) => write({ 'deal.md': null, '.env': PRIVATE }),
  };
  const scopes = [{ type: 'changes' }, { type: 'staged' }, { type: 'commit', ref: 'HEAD' }];

  test.each(Object.keys(ways).flatMap((reason) => scopes.map((scope) => [reason, scope])))(
    '%s, %o',
    async (reason, scope) => {
      const project = createProject({
        committed: { '.codexignore': 'private/\n', 'deal.md': PRIVATE, 'gone.js': 'really deleted\n' },
        working: { 'gone.js': null },
      });
      ways[reason](project);
      if (scope.type === 'staged') project.git('add', '-A');
      if (scope.type === 'commit') project.commit();
      const { text, omitted } = await choose(project.root, { scope });
      expect(text).toContain('-|really deleted');
      expect(text).not.toContain('private words');
      expect(omitted['deal.md']).toBe(reason);
    },
  );
});

describe('a file that is moved to where Git ignores it', () => {
  const IGNORED = 'mine/\nbin/\nserved/\n*.local.*\n';
  async function settledProject(working = {}) {
    const committed = { '.gitignore': IGNORED, 'docs/deal.md': PRIVATE, 'gone.md': 'deleted\n' };
    const project = createProject({ committed, working: { 'gone.md': null, ...working } });
    // A move is told by its coming later than the file's making.
    await sleep(600);
    const move = (from, to) => {
      mkdirSync(dirname(join(project.root, to)), { recursive: true });
      renameSync(join(project.root, from), join(project.root, to));
    };
    return { ...project, move };
  }

  test.each([
    ['docs/deal.md', 'mine/deal.md'],
    ['docs/deal.md', 'mine/terms.md'],
    ['docs/deal.md', 'mine/deal.md.bak'],
    ['docs/deal.md', 'lib/deal.local.md'],
    ['docs', 'mine/docs'],
    ['docs', 'mine'],
  ])('is not sent as deleted: %s to %s', async (from, to) => {
    const project = await settledProject();
    project.move(from, to);
    const uncommitted = await choose(project.root);
    const committed = await choose(project.root, { scope: { type: 'commit', ref: project.commit() } });
    for (const { text, omitted } of [uncommitted, committed]) {
      expect(text).toContain('-|deleted');
      expect(text).not.toContain('private words');
      expect(text).not.toContain(to);
      expect(omitted).toEqual({ 'docs/deal.md': 'gitignore' });
    }
  });

  test('is told from a deleted file of which there are copies', async () => {
    const copies = ['served/docs/deal.md', 'docs/deal.local.md', 'bin/deal.md'];
    const project = await settledProject(Object.fromEntries(copies.map((path) => [path, PRIVATE])));
    // As a build does when it copies again.
    utimesSync(join(project.root, 'bin/deal.md'), 1, 1);
    project.write({ 'docs/deal.md': null });
    expect((await choose(project.root)).text).toContain('-|private words');
  });

  test("is not looked for in a program's sign-in file", async () => {
    const project = await settledProject({ 'tool/credentials.json': '{}', 'tool/notes.json': '{}' });
    project.move('tool', '.tool');
    const signal = new AbortController().signal;
    expect(await ignoredArrivals(project.root, ['.tool/'], ['a.json'], signal)).toEqual(['.tool/notes.json']);
  });
});

test('an unticked file is not sent under its new name', async () => {
  const project = createProject({ committed: { 'old.md': PRIVATE }, working: { 'old.md': null, 'new.md': PRIVATE } });
  expect(await choose(project.root, { exclude: ['old.md'] })).toMatchObject({
    parts: [],
    omitted: { 'old.md': 'unticked', 'new.md': 'unticked' },
  });
  const forPlan = await choose(project.root, { scope: { type: 'project' }, exclude: ['old.md'] });
  expect(forPlan.text).not.toContain('private words');
});

test('a real deletion is shown though its folder is ignored later, or an empty credential file appears', async () => {
  const project = createProject({ committed: { 'lib/auth.js': 'check();\n', 'pkg/__init__.py': '' } });
  project.write({ 'lib/auth.js': null });
  const ref = project.commit();
  project.write({ '.gitignore': 'lib/\n', 'lib/built.js': 'x\n', '.env': '', 'pkg/__init__.py': null });
  expect((await choose(project.root, { scope: { type: 'commit', ref } })).text).toContain('-|check();');
  expect((await choose(project.root)).sent).toContain('pkg/__init__.py');
});

describe.each([true, false])('.codexignore (Git: %s)', (git) => {
  test('stops the job once PowerShell has appended UTF-16 to it', async () => {
    const mixed = Buffer.concat([Buffer.from('people.csv\n'), Buffer.from('notes.md\r\n', 'utf16le')]);
    const { root } = createProject({ git, working: { '.codexignore': mixed, 'people.csv': PRIVATE } });
    await expect(choose(root)).rejects.toThrow(/\.codexignore is not readable text.*UTF-8/);
  });

  test('holds in a folder although Git ignores it', async () => {
    const working = { '.gitignore': '.codexignore\n', 'data/.codexignore': '*.csv\n', 'data/people.csv': PRIVATE };
    const { text, omitted } = await choose(createProject({ git, working }).root);
    expect(text).not.toContain('private words');
    expect(omitted['data/people.csv']).toBe('codexignore');
  });

  test('gives away no name, by its own text or by a credential file or repository below it', async () => {
    const project = createProject({
      git,
      working: {
        '.codexignore': 'acme/\ninitech/\n',
        'acme/prod.env': 'A=1\n',
        'globex/prod.env': 'A=1\n',
        'initech/a.c': 'x\n',
        'a.js': 'shown\n',
      },
    });
    project.git('-C', 'initech', 'init', '-q');
    const { text } = await choose(project.root, { exclude: ['globex'] });
    expect(text).toContain('shown');
    expect(text).not.toMatch(/acme|globex|initech/);
  });
});

test("a sub-folder that holds only ignored files keeps the repository's rules", async () => {
  const { root } = createProject({
    committed: { '.gitignore': '*.local.json\nscratch/\nplay/*\n' },
    working: { 'app/s.local.json': PRIVATE, 'scratch/deep/a.js': 'own project\n', 'play/a.js': 'own project\n' },
  });
  const sent = async (folder: string) => (await choose(join(root, folder), { scope: { type: 'project' } })).text;
  expect(await sent('app')).not.toContain('private words');
  for (const folder of ['scratch/deep', 'play']) expect(await sent(folder)).toContain('own project');
});

test.each(['git-crypt', 'nbstripout'])('what the %s filter keeps out of Git is not sent', async (name) => {
  const project = createProject({
    committed: { '.gitattributes': `app/vault.* filter=${name}\n`, 'app/vault.yml': 'stored\n' },
    working: { 'app/vault.yml': PRIVATE, 'app/vault.new': PRIVATE, 'app/a.js': 'shown\n' },
  });
  project.git('config', `filter.${name}.clean`, 'cat');
  for (const type of ['changes', 'project']) {
    const { text, omitted } = await choose(join(project.root, 'app'), { scope: { type } });
    expect(text).toContain('shown');
    expect(text).not.toContain('private words');
    expect(omitted).toEqual({ 'vault.yml': 'filtered', 'vault.new': 'filtered' });
  }
});

test.each([true, false])('a state folder inside the project is not sent (Git: %s)', async (git) => {
  const { root } = createProject({ git, working: { 'a.js': 'shown\n', '.dsh-codex-bridge/older.json': PRIVATE } });
  const store = new Store(join(root, 'state'));
  writeFileSync(join(store.folder('blobs'), 'stored'), PRIVATE);
  store.database.close();
  expect((await choose(root)).sent).toEqual(['a.js']);
});
