import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Store } from '../../state/store.ts';
import { ignoredLookalikes } from '../../src/workspace/ignored-lookalikes.ts';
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
  const moved = (to) =>
    createProject({
      committed: {
        '.gitignore': 'mine/\ndist/\nbuild/\n*.local.*\n*.html\n',
        'docs/deal.md': PRIVATE,
        'gone.md': 'deleted\n',
      },
      working: { 'docs/deal.md': null, 'gone.md': null, 'mine/other.md': 'other\n', [to]: `${PRIVATE}one more\n` },
    });

  test.each(['mine/deal.md', 'mine/terms.md', 'mine/deal.md.bak', 'mine/docs/deal.md', 'docs/deal.local.md'])(
    'is not sent as deleted: %s',
    async (to) => {
      const { text, omitted } = await choose(moved(to).root);
      expect(text).toContain('-|deleted');
      expect(text).not.toContain('private words');
      expect(text).not.toContain(to);
      expect(omitted).toEqual({ 'docs/deal.md': 'gitignore' });
    },
  );

  test.each(['dist/deal.md', 'build/docs/deal.md', 'docs/deal.html'])(
    'is told from a copy that a build left behind: %s',
    async (to) => {
      expect((await choose(moved(to).root)).text).toContain('-|private words');
    },
  );

  test('is found in a source folder that is named like a build folder', async () => {
    const committed = { '.gitignore': '*.local.*\n', 'lib/keys.js': PRIVATE };
    const { root } = createProject({ committed, working: { 'lib/keys.js': null, 'lib/keys.local.js': PRIVATE } });
    expect((await choose(root)).omitted).toEqual({ 'lib/keys.js': 'gitignore' });
  });

  test("is not looked for in a program's sign-in file", async () => {
    const { root } = createProject({ working: { '.tool/credentials.json': '{}', '.tool/notes.json': '{}' } });
    const signal = new AbortController().signal;
    expect(await ignoredLookalikes(root, ['.tool/'], ['a.json'], signal)).toEqual(['.tool/notes.json']);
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
