import { defineConfig } from 'vite';
import { languages } from './tools/languages-plugin.ts';
import { serverMessages } from './tools/server-messages-plugin.ts';

export default defineConfig({
  // Relative URLs let Parlour live under any path.
  base: './',
  plugins: [languages(), serverMessages()],
  oxc: { jsx: { importSource: 'preact' } },
  build: {
    outDir: '../server/parlour/web/static',
    emptyOutDir: true,
    rolldownOptions: { checks: { bundlerTimings: false } },
    modulePreload: { polyfill: false },
  },
});
