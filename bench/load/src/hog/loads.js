// The costly things that one address can do. Each is bounded in count, and ends with its thread.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Visitor } from '../clients/requests.js';
import { HOST } from '../net/http.js';

/**
 * @typedef {object} Setting
 * @property {number} port
 * @property {string} from the hog's address
 * @property {string} target an ordinary room
 * @property {import('./stock.js').Stock} stock
 */

const MAX_ROUNDS = 5000;
const ignore = () => {};

/** @template T @param {number} count @param {(i: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Goes on after a refusal, too. @param {(round: number) => Promise<unknown>} step */
async function repeat(step) {
  for (let round = 0; round < MAX_ROUNDS; round++) await step(round).catch(() => sleep(20));
}

/**
 * @param {Setting} setting
 * @param {number} count
 * @param {(visitor: Visitor, i: number) => Promise<unknown>} act
 * @param {string} [token] without one, each socket is a new player
 */
function onSockets({ port, from }, count, act, token) {
  times(count, (i) =>
    Visitor.hello(port, token, from)
      .then((visitor) => act(visitor, i))
      .catch(ignore),
  );
}

/** A connection that reads nothing unless asked to. @param {Setting} setting @param {string} text */
function send({ port, from }, text) {
  const socket = connect({ host: HOST, port, localAddress: from }).on('error', ignore);
  socket.write(text);
  return socket;
}

/** @param {string} line @param {string} [body] */
const request = (line, body = '') =>
  `${line} HTTP/1.1\r\nHost: ${HOST}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;

/** @param {Setting} setting @param {number} plies */
function savedGame({ stock }, plies) {
  const moves = times(plies, (ply) => ({
    seat: 0,
    move: ply === 0 ? stock.firstMove : ply % 2 ? 'undo' : 'redo',
  }));
  return JSON.stringify({ ...stock.record, moves });
}

/** @param {Visitor} visitor @param {string} room */
async function undoAndRedo(visitor, room) {
  let state;
  visitor.onMessage = (message) => {
    if (message.type === 'state') state = message;
  };
  await visitor.ask('watch', { room });
  await repeat(() => {
    const { seq } = state.seats[0];
    const move = (/** @type {number} */ at) =>
      at === 0 ? state.legal[0] : at % 2 ? 'undo' : 'redo';
    const moves = times(32, (i) =>
      visitor.ask('move', { room, seq: seq + i, move: move(seq + i) }),
    );
    return Promise.all(moves);
  });
}

/** @type {Record<string, {label: string, start(setting: Setting): void}>} */
export const LOADS = {
  quiet: { label: 'nothing', start: ignore },
  myGames: {
    label: 'my games',
    start: (setting) =>
      onSockets(setting, 300, (hog) => repeat(() => hog.ask('my_games')), setting.stock.token),
  },
  undo: {
    label: 'undo and redo',
    start(setting) {
      const { rooms, token } = setting.stock;
      onSockets(setting, 20, (hog, i) => undoAndRedo(hog, rooms[i]), token);
    },
  },
  clocks: {
    label: 'my games, and undo at a clock',
    start(setting) {
      LOADS.myGames.start(setting);
      const timed = { game: 'mahjong', record: setting.stock.record, clock: { initial: 600 } };
      onSockets(setting, 10, async (hog) =>
        undoAndRedo(hog, (await hog.ask('create', timed)).room),
      );
    },
  },
  watch: {
    label: 'watch',
    start: (setting) =>
      onSockets(setting, 400, (hog, i) => {
        const room = setting.stock.rooms[i % 20];
        return repeat(() => hog.ask('watch', { room }).then(() => hog.ask('leave', { room })));
      }),
  },
  get: {
    label: 'GET a room',
    start(setting) {
      const gets = setting.stock.rooms.map((room) => request(`GET /api/rooms/${room}`));
      times(200, (i) => send(setting, gets[i % 20].repeat(200)).resume());
    },
  },
  refused: {
    label: 'refused moves',
    start: (setting) =>
      onSockets(setting, 30, async (hog) => {
        const move = { room: setting.target, seq: 0, move: '1' };
        await hog.ask('watch', { room: setting.target });
        await repeat(() => Promise.allSettled(times(120, () => hog.ask('move', move))));
      }),
  },
  unread: {
    label: 'unread replays',
    start(setting) {
      const replay = request('POST /api/replay', savedGame(setting, 200));
      times(380, () => send(setting, replay));
    },
  },
  silent: {
    label: 'silent connections',
    start: (setting) => times(1100, (i) => send(setting, i % 2 ? 'GET / HTTP/1.1\r\nHo' : '')),
  },
  abandoned: {
    label: 'abandoned replays',
    start(setting) {
      const replay = request('POST /api/replay?views=false', savedGame(setting, 5000));
      repeat(async () => {
        const sockets = times(100, () => send(setting, replay));
        await sleep(2000);
        for (const socket of sockets) socket.destroy();
      });
    },
  },
  listings: {
    label: 'lobby and waitlist',
    start: (setting) =>
      onSockets(setting, 490, async (hog, i) => {
        if (i >= 10) return hog.ask('seek', { game: 'kalah', clock: { initial: 60 + i } });
        await hog.ask('lobby');
        return repeat(() => hog.ask('create', { game: 'kalah', listed: true }));
      }),
  },
  games: {
    label: 'new games',
    start: (setting) =>
      onSockets(setting, 50, (hog) =>
        repeat(async () => {
          const { room } = await hog.ask('create', { game: 'kalah', local: true });
          await hog.ask('resign', { room });
          await hog.ask('leave', { room });
        }),
      ),
  },
};
