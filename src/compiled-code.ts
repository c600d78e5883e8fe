import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import Module, { createRequire, enableCompileCache, getCompileCacheDir } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** Its name holds the hash of its content, which the engine does not compare. */
const BUILT_CHUNK = /-[\w-]{8}\.cjs$/;

/** Without the cache, a run only starts more slowly. */
function ifPossible<Value>(step: () => Value): Value | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** The engine crashes on damaged bytecode, so a file ends with this. */
const checksum = (bytecode: Buffer): Buffer => hash('sha1', bytecode, 'buffer');
const CHECKSUM_BYTES = 20;

function load(file: string): Buffer | undefined {
  const bytes = readFileSync(file);
  const bytecode = bytes.subarray(0, -CHECKSUM_BYTES);
  return checksum(bytecode).equals(bytes.subarray(-CHECKSUM_BYTES)) ? bytecode : undefined;
}

function save(file: string, script: Script): void {
  const bytecode = script.createCachedData();
  writeFileSync(file, Buffer.concat([bytecode, checksum(bytecode)]), { mode: 0o600 });
}

/**
 * Keeps the bytecode that a command's first good run has compiled, in the folder of Node's compile cache. That cache
 * stores a file before it runs, and so without its functions, which are compiled at their first call.
 */
export function keepCompiledCode(command: string): void {
  enableCompileCache();
  const folder = getCompileCacheDir();
  if (!folder || !/^[a-z]{1,20}$/.test(command)) return;
  const unsaved = new Map<string, Script>();

  createRequire(import.meta.url).extensions['.cjs'] = (module, filename): void => {
    const name = basename(filename);
    const file = BUILT_CHUNK.test(name) ? join(folder, `codex-bridge-${command}-${name}.cache`) : undefined;
    const cachedData = file === undefined ? undefined : ifPossible(() => load(file));
    const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData });
    if (file && script.cachedDataRejected !== false) unsaved.set(file, script);
    const run = script.runInThisContext() as (...parameters: unknown[]) => void;
    run(module.exports, createRequire(filename), module, filename, dirname(filename));
  };
  process.once('exit', (code) => {
    if (code === 0) for (const [file, script] of unsaved) ifPossible(() => save(file, script));
  });
}
