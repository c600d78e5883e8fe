import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { fillCodexPlugins } from './scripts/codex-plugins.ts';

/** Each becomes `lib/NAME.cjs`. CommonJS, because only a script's compiled code can be kept after it has run. */
const hostEntries = {
  plugin: 'src/plugin.ts',
  cli: 'src/cli.ts',
  runner: 'src/workers/runner.ts',
  guard: 'src/workers/guard.ts',
};

/** `lib/plugin.js` and `lib/cli.js`, the ES modules that Harness and users start. */
const publicEntries: Plugin = {
  name: 'public-entries',
  generateBundle(_, bundle) {
    const load = (name: string): string =>
      `process.getBuiltinModule('module').createRequire(import.meta.url)('./${name}.cjs');\n`;
    const plugin = bundle['plugin.cjs'];
    const names = plugin?.type === 'chunk' ? plugin.exports.join(', ') : this.error('The plugin was not built.');
    this.emitFile({ type: 'asset', fileName: 'plugin.js', source: `export const { ${names} } = ${load('plugin')}` });
    this.emitFile({ type: 'asset', fileName: 'cli.js', source: `#!/usr/bin/env node\n${load('cli')}` });
  },
};

/** Half the bundle is tables for legacy encodings. They are read when the first is used. */
const lazyEncodings: Plugin = {
  name: 'lazy-encodings',
  renderChunk: (code) =>
    code.replace(/require\("\.\/encodings-[^"]+"\)/, (load) => `new Proxy({}, { get: (_, name) => ${load}[name] })`),
};

const host: EnvironmentOptions = {
  consumer: 'server',
  // The package has no dependencies, so it installs offline and cannot clash with Harness's own.
  resolve: { noExternal: true },
  build: {
    outDir: 'lib',
    target: 'node24',
    license: { fileName: 'licenses-host.md' },
    rolldownOptions: {
      input: hostEntries,
      plugins: [publicEntries, lazyEncodings],
      // Shared code goes into chunks, whose names hold their hash.
      preserveEntrySignatures: 'strict',
      // Chunks stay beside the entries, so `import.meta.url` names the same folder in all of them.
      output: {
        format: 'cjs',
        strict: true,
        dynamicImportInCjs: false,
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
        comments: false,
        codeSplitting: { groups: [{ name: 'encodings', test: /node_modules.(jschardet|iconv-lite)/ }] },
      },
    },
  },
};

const client: EnvironmentOptions = {
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'lib',
    emptyOutDir: false,
    minify: true,
    license: { fileName: 'licenses-client.md' },
    lib: { entry: 'panel/client.tsx', formats: ['cjs'], fileName: () => 'client.js' },
    rolldownOptions: {
      external: ['react'],
      output: {
        codeSplitting: false,
        // Harness loads a plugin's client as one classic script that registers a CommonJS factory.
        postBanner: `window.__ModuleLoader__.load({id:${JSON.stringify(manifest.name)},factory(require){var module={exports:{}},exports=module.exports;`,
        postFooter: 'return module.exports}});',
      },
    },
  },
};

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  environments: { host, client },
  builder: {
    async buildApp(builder) {
      // The host build empties lib/, so it goes first.
      await builder.build(builder.environments.host);
      await builder.build(builder.environments.client);
      await fillCodexPlugins(import.meta.dirname);
    },
  },
});
