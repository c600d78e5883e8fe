import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../support/bridge.ts';
import { CLI, cli } from '../support/cli.ts';

async function cachedCli() {
  const world = await createWorld();
  const folder = join(world.project.outside, 'compiled');
  const run = (args = ['review', '--dry-run']) => cli(world, args, { NODE_COMPILE_CACHE: folder });
  const kept = () =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.includes('codex-bridge-'))
      .map((name) => join(folder, name));
  return { world, folder, run, kept };
}

describe("the CLI's compiled code", () => {
  test('is kept by the first run and used by the second, and holds no project text', async () => {
    const { world, run, kept } = await cachedCli();
    world.project.write({ 'src/extra.js': 'const onlyInThisProject = 1;\n' });
    const first = await run();
    expect(first.stdout).toContain('onlyInThisProject');
    const written = () => kept().map((file) => [file, statSync(file).mtimeMs]);
    const before = written();
    expect(before.length).toBeGreaterThan(3);
    expect(kept().filter((file) => readFileSync(file).includes('onlyInThisProject'))).toEqual([]);
    expect((await run()).stdout).toBe(first.stdout);
    expect(written()).toEqual(before);
  });

  test.each([
    ['empty', (file) => truncateSync(file, 0)],
    ['cut short', (file) => truncateSync(file, statSync(file).size >> 1)],
    ['damaged in the middle', (file) => writeFileSync(file, readFileSync(file).fill(0, 600, 1200))],
  ])('is made again where it is %s', async (_, damage) => {
    const { run, kept } = await cachedCli();
    const { stdout } = await run();
    for (const file of kept()) damage(file);
    const damaged = kept().map((file) => readFileSync(file));
    expect(await run()).toMatchObject({ exitCode: 0, stdout });
    expect(kept().filter((file, index) => readFileSync(file).equals(damaged[index]))).toEqual([]);
  });

  test('is not kept for a word that is no command', async () => {
    const { run, kept } = await cachedCli();
    expect((await run(['reveiw'])).exitCode).toBe(2);
    expect(kept()).toEqual([]);
  });

  test('is not needed where its folder cannot be made', async () => {
    const { folder, run } = await cachedCli();
    writeFileSync(folder, '');
    expect(await run()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('src/cart.js') });
  });

  test('leaves the tables of legacy encodings alone until a file needs them', async () => {
    const { world, run, kept } = await cachedCli();
    const hasTables = () => kept().some((file) => file.includes('encodings'));
    await run();
    expect(hasTables()).toBe(false);
    world.project.write({ 'notes.txt': Buffer.from('\uFEFFзаметка\n', 'utf16le') });
    expect((await run()).stdout).toContain('заметка');
    expect(hasTables()).toBe(true);
  });

  test('has them from the start in a server, which may outlive an upgrade', async () => {
    const { world, folder, kept } = await cachedCli();
    const env = { ...world.env, NODE_COMPILE_CACHE: folder };
    await execaNode(CLI, ['mcp'], { env, extendEnv: false, input: '', ipc: false, nodeOptions: [] });
    expect(kept().filter((file) => file.includes('encodings'))).toHaveLength(1);
  });
});
