// What the hog has made beforehand: Mahjong rooms of 1,000 tiles, and a saved game like them.
import { Visitor } from '../clients/requests.js';
import { get, loopback } from '../net/http.js';

/** @typedef {Awaited<ReturnType<typeof makeStock>>} Stock */

const TILES = Array.from({ length: 1000 }, (_, i) => i);
/** Every tile is free, so a state lists over 10,000 moves. Dealing it takes most of a second. */
const ALL_FREE = TILES.map((i) => [2 * (i % 2) + 6 * ((i >> 1) % 20), 2 * Math.floor(i / 40), 0]);
const TWO_ROWS = TILES.map((i) => [2 * (i % 500), 2 * Math.floor(i / 500), 0]);
const ROOMS = 250;
const ALL_FREE_ROOMS = 4;

/** @param {number} port */
export async function makeStock(port) {
  const rooms = [];
  let token;
  let firstMove = '';
  for (let i = 0; i < ROOMS; i++) {
    // From many addresses, as if over a long time, so that no limit slows the preparation.
    const owner = await Visitor.hello(port, token, loopback(2000 + i));
    token = owner.token;
    owner.onMessage = (message) => {
      firstMove = message.legal?.[0] ?? firstMove;
    };
    const options = { layout: i < ALL_FREE_ROOMS ? ALL_FREE : TWO_ROWS, number: 1 };
    rooms.push((await owner.ask('create', { game: 'mahjong', options })).room);
    owner.close();
  }
  const { format, game, rules } = await get(port, `/api/rooms/${rooms.at(-1)}/record`);
  const record = { format, game, rules, options: { layout: TWO_ROWS, number: 1 } };
  return { token, rooms, record, firstMove };
}
