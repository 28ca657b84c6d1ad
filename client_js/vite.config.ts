import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs let Parlour live under any path.
  base: './',
  build: {
    outDir: '../server/parlour/web/static',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
  },
});
