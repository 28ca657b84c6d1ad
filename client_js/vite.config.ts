import { defineConfig } from 'vite';
import { languages } from './tools/languages-plugin.ts';
import { serverMessages } from './tools/server-messages-plugin.ts';

/** What loads together goes in one file, which compresses better. A group takes in its imports. */
const groups = [
  // Lingui imports its parser, but only plug-ins' catalogues need it.
  { name: 'icu-parser', test: /@lingui\/message-utils/, priority: 3 },
  // A module that a room shares with the home page belongs here, or the home page loads the room.
  { name: 'index', test: /src\/(main|ui\/grid|games\/(advice|names))\.tsx?$/, priority: 2 },
  { name: 'room', test: /src\/pages\/room\/room\.tsx$/, priority: 1 },
  { name: 'mancala-art', test: /src\/games\/kalah\/cover\.tsx$/, priority: 1 },
  { name: 'mancala', test: /src\/games\/kalah\/(board|parts)\.tsx$/ },
];

export default defineConfig({
  // Relative URLs let Parlour live under any path.
  base: './',
  plugins: [languages(), serverMessages()],
  oxc: { jsx: { importSource: 'preact' } },
  build: {
    outDir: '../server/parlour/web/static',
    emptyOutDir: true,
    // The libraries' licences ask that their notices go with every copy.
    license: { fileName: 'licences.txt' },
    rolldownOptions: { checks: { bundlerTimings: false }, output: { codeSplitting: { groups } } },
    modulePreload: { polyfill: false },
  },
});
