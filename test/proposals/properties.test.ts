import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, posix, win32 } from 'node:path';
import * as fc from 'fast-check';
import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { readDocument } from '../../src/proposals/document.ts';
import { editsToChanges } from '../../src/proposals/edits.ts';
import { merge } from '../../src/proposals/merge.ts';
import { refusalOf } from '../../src/proposals/paths.ts';
import { createProject } from '../support/project.ts';
import { change, content, createDesk, proposeIn, treeOf } from './support.ts';
import { apply, restore } from '../../src/operations/proposals.ts';

const seed = 20_260_101;
const WORDS = {
  utf8: 'naïve 😀',
  utf16le: 'слово',
  utf16be: '文字',
  win1251: 'проверка текста',
  gbk: '这是一个测试文件',
};

const textFile = fc
  .record({
    encoding: fc.constantFrom(...Object.keys(WORDS)),
    bom: fc.boolean(),
    endings: fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1, maxLength: 8 }),
    lastEnding: fc.boolean(),
    mode: fc.constantFrom(0o644, 0o755, 0o600, 0o444, 0o775),
    action: fc.constantFrom('replace', 'delete', 'rename', 'keep'),
    line: fc.nat(),
  })
  .map(({ encoding, bom, endings, lastEnding, line, ...rest }) => {
    const lines = endings.map(
      (ending, n) => `<${n}> ${WORDS[encoding]}${lastEnding || n < endings.length - 1 ? ending : ''}`,
    );
    const mark = encoding.startsWith('utf16') || (bom && encoding === 'utf8') ? '\uFEFF' : '';
    const bytesOf = (text) => Buffer.from(encode(mark + text, encoding));
    const target = `<${line % lines.length}>`;
    const text = lines.join('');
    return { ...rest, target, bytes: bytesOf(text), edited: bytesOf(text.replace(target, 'edited')) };
  });
const folder = fc.constantFrom('', 'src/', 'src/deep/', 'папка с пробелом/');

test('apply changes only the edited text, and restore gives back the same bytes and modes', async () => {
  const { bridge } = createDesk().caller;
  const trees = fc.array(fc.tuple(folder, folder, textFile), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(trees, async (files) => {
      const project = createProject({ git: false });
      const caller = { bridge, workspace: project.root, language: 'en' };
      const sources = new Map();
      const edits = [{ action: 'create', path: 'made/here.txt', new_text: 'new\n' }];
      const expected = new Map();
      for (const [index, [from, to, { bytes, edited, mode, action, target }]] of files.entries()) {
        const [path, new_path] = [`${from}${index}.txt`, `${to}moved-${index}.txt`];
        project.write({ [path]: bytes });
        chmodSync(join(project.root, path), mode);
        sources.set(path, { content: content(bytes), document: await readDocument(path, bytes) });
        if (action === 'replace' || action === 'rename')
          edits.push({ action: 'replace', path, old_text: target, new_text: 'edited' });
        if (action === 'delete' || action === 'rename') edits.push({ action, path, new_path });
        if (action !== 'delete')
          expected.set(action === 'rename' ? new_path : path, { path, bytes: action === 'keep' ? bytes : edited });
      }
      const before = treeOf(project.root);
      const { changes, failed } = await editsToChanges(edits, sources);
      expect(failed).toEqual([]);
      const { id, code } = await proposeIn(caller, changes);

      await apply({ id, code }, caller);
      const after = treeOf(project.root);
      expect(Object.values(after).filter((state) => state !== 'folder')).toHaveLength(expected.size + 1);
      for (const [path, was] of expected) {
        expect(readFileSync(join(project.root, path))).toEqual(was.bytes);
        expect(after[path].split(' ')[0]).toBe(before[was.path].split(' ')[0]);
      }
      await restore({ id, code }, caller);
      expect(treeOf(project.root)).toEqual(before);
    }),
    { seed, numRuns: 60 },
  );
});

const piece = fc.constantFrom(
  '..',
  '.',
  '',
  'a',
  'b',
  'link',
  '.git',
  '.GIT',
  'GIT~1',
  'C:',
  'con',
  ' ',
  '~',
  ':x',
  '%2e',
  '\0',
  '．',
);
const path = fc
  .array(fc.tuple(piece, fc.constantFrom('/', '/', '\\', '')), { minLength: 1, maxLength: 5 })
  .map((parts) => parts.flat().slice(0, -1).join(''));

test('a path that is allowed stays in the workspace by the rules of POSIX and of Windows', async () => {
  await fc.assert(
    fc.property(fc.oneof(path, fc.string()), (candidate) => {
      if (refusalOf(candidate)) return;
      expect(posix.resolve('/w', candidate)).toBe(`/w/${candidate}`);
      expect(win32.resolve('C:\\w', candidate)).toBe(`C:\\w\\${candidate.replaceAll('/', '\\')}`);
      expect(candidate.toLowerCase().split('/')).not.toContain('.git');
    }),
    { seed, numRuns: 3000 },
  );
});

test('no generated path writes outside the workspace', async () => {
  const desk = createDesk();
  const target = join(desk.project.outside, 'target');
  mkdirSync(target);
  symlinkSync(target, join(desk.project.root, 'link'), 'junction');
  const outside = () => Object.keys(treeOf(desk.project.outside)).filter((name) => !name.startsWith('project'));
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(path, { maxLength: 30, size: 'max' }), async (paths) => {
      const made = await desk.propose(change('ok', null, 'x'), ...paths.map((name) => change(name, null, 'x')));
      await desk.apply(made);
      expect(outside()).toEqual(['target']);
      await desk.restore(made);
      expect(Object.keys(desk.tree())).toEqual(['link']);
    }),
    { seed, numRuns: 30 },
  );
});

test('edits to different lines merge, and merge out again', async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom('nobody', 'proposal', 'user'), fc.nat(2)), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(steps, async (lines) => {
      const version = (...authors) =>
        Buffer.from(
          lines
            .map(
              ([who, count], n) => `${authors.includes(who) ? `${who} ${n}\n`.repeat(count) : `old ${n}\n`}kept ${n}\n`,
            )
            .join(''),
        );
      const both = version('proposal', 'user');
      expect(await merge(version(), version('proposal'), version('user'))).toEqual({ bytes: both });
      expect(await merge(version('proposal'), version(), both)).toEqual({ bytes: version('user') });
    }),
    { seed, numRuns: 300 },
  );
});

const letters = (size) => fc.array(fc.constantFrom('a\n', 'b\n', 'c\n'), size);
const linesOf = (...parts) => Buffer.from(parts.flat().join(''));

test('among repeated lines, a change is made once and in its place, or refused', async () => {
  const parts = fc.record({
    outer: letters({ maxLength: 4 }),
    removed: letters({ maxLength: 2 }),
    added: letters({ maxLength: 3 }),
    between: letters({ maxLength: 8 }),
    edited: letters({ maxLength: 1 }),
    isUserAbove: fc.boolean(),
  });
  const outcomes = { merged: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(parts, async ({ outer, removed, added, between, edited, isUserAbove }) => {
      const version = (proposed, own) =>
        isUserAbove ? linesOf(own, between, proposed, outer) : linesOf(outer, proposed, between, own);
      const both = version(added, 'mine\n');
      for (const current of [both, version(removed, 'mine\n')]) {
        const { bytes } = await merge(version(removed, edited), version(added, edited), current);
        outcomes[bytes ? 'merged' : 'refused']++;
        expect(String(bytes ?? both)).toBe(String(both));
      }
    }),
    { seed, numRuns: 2000 },
  );
  expect(outcomes.merged).toBeGreaterThan(2 * outcomes.refused);
});

const spelled = (word) => linesOf([...word].map((letter) => `${letter}\n`));

// Each letter is a line. The user made the change, and put M in the place of the first line.
test.each([
  ['aba', 'aacb', 'Macb'],
  ['cab', 'cbca', 'Mbca'],
  ['ccb', 'cbcc', 'Mbcc'],
  ['cbc', 'cacb', 'Macb'],
  ['caba', 'cacab', 'Macab'],
  ['bccb', 'bcbcc', 'Mcbcc'],
])('a change that the two diffs cut up differently is not made twice: %s, %s, %s', async (...versions) => {
  expect(await merge(...versions.map(spelled))).toMatchObject({ reason: 'overlap' });
});

test('a change that the user is as likely to have made as not is refused', async () => {
  expect(await merge(...['bceK', 'bcebeK', 'MebeK'].map(spelled))).toMatchObject({ reason: 'overlap' });
});

test('a change that the user made does not stand in the way of the one beside it', async () => {
  expect(await merge(...['abcde', 'aXYZbcQe', 'aXYZbcdeM'].map(spelled))).toEqual({ bytes: spelled('aXYZbcQeM') });
});

test('changes just above a large rewrite merge', async () => {
  const version = (proposed, own) =>
    linesOf(Array.from({ length: 4000 }, (_, n) => `${n > 9 ? own : n % 3 === 1 ? proposed : ''}${n}\n`));
  expect(await merge(version('', ''), version('p', ''), version('', 'u'))).toEqual({ bytes: version('p', 'u') });
});

test('a block that the user reworked as proposed, below an edit of their own, is left as it is or refused', async () => {
  const blocks = fc.tuple(...[2, 3].map((size) => letters({ minLength: size, maxLength: size })));
  await fc.assert(
    fc.asyncProperty(letters({ minLength: 1, maxLength: 2 }), blocks, async ([edited, ...between], [old, now]) => {
      const current = linesOf('mine\n', between, now);
      const { bytes } = await merge(linesOf(edited, between, old), linesOf(edited, between, now), current);
      expect(String(bytes ?? current)).toBe(String(current));
    }),
    { seed, numRuns: 2000 },
  );
});
