// Kalah on boardgame.io, with its in-memory store. Usage: node boardgameio.js PORT
import { createRequire } from 'node:module';
import { isLegal, play, start } from '../src/kalah.js';

// Its entry points are folders, which `import` can't resolve.
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require('boardgame.io/core');
const { Server, SocketIO } = require('boardgame.io/server');

/** @type {import('boardgame.io').Game<import('../src/kalah.js').Position>} */
const kalah = {
  name: 'kalah',
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true, // or every turn keeps an undo stack
  setup: start,
  moves: {
    // Returning a new state is cheaper than changing the Immer draft.
    sow({ G, playerID, events }, pit) {
      if (!isLegal(G, Number(playerID), pit)) return INVALID_MOVE;
      const next = play(G, pit);
      if (next.turn !== G.turn) events.endTurn();
      return next;
    },
  },
  endIf: ({ G }) => (G.over ? { scores: [G.board[6], G.board[13]] } : undefined),
};

delete process.env.FLATFILE_DIR; // would replace the in-memory store
const server = Server({
  games: [kalah],
  origins: false,
  transport: new SocketIO({ socketOpts: { transports: ['websocket'], perMessageDeflate: false } }),
});
server.router.get('/healthz', (/** @type {any} */ context) => {
  context.body = 'ok';
});
// `port` goes straight to `listen`, which is the only way to name the address.
await server.run({ port: { host: '127.0.0.1', port: Number(process.argv[2]) } });
