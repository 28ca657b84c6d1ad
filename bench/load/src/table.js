// One room, as the driver sees it: sends a script's moves and checks every state that comes back.
import { sweep } from './kalah.js';

/** @typedef {import('./kalah.js').Position} Position */

/** @param {Position} got @param {Position} expected */
function matches(got, expected) {
  if (got.ply !== expected.ply || got.over !== expected.over) return false;
  if (!got.over && got.turn !== expected.turn) return false;
  // A server may show the last stones in the rows or in the stores.
  const board = got.over ? sweep([...got.board]) : got.board;
  return expected.board.every((stones, i) => board[i] === stones);
}

export class Table {
  /** Moves sent so far. */
  ply = 0;
  /** Sockets that have yet to receive the present position. */
  waiting = 0;
  /** Called when the mover's opponent has the move. */
  onOpponent = () => {};
  /** Called when every socket has the move. */
  onDelivered = () => {};
  /** @type {import('./clients/types.js').Player[]} */
  players = [];
  /** @type {{close(): void}[]} */
  #spectators = [];
  #room = '';
  #opponent = -1;

  /** @param {import('./trial.js').Context} context @param {import('./scripts.js').Script} script */
  constructor(context, script) {
    this.context = context;
    this.script = script;
  }

  get finished() {
    return this.ply === this.script.moves.length;
  }

  /** Makes the room and seats two players; resolves when both have the opening position. */
  async open() {
    const [{ room, players }] = await Promise.all([
      this.context.client.open([this.#listener(0), this.#listener(1)]),
      this.delivered(),
    ]);
    this.#room = room;
    this.players = players;
    return this;
  }

  /** Adds a spectator; resolves when it has the present position. */
  async watch() {
    let arrived = () => {};
    const first = new Promise((resolve) => {
      arrived = () => resolve(undefined);
    });
    this.#spectators.push(await this.context.client.watch(this.#room, this.#listener(2, arrived)));
    await first;
  }

  /** Sends the next move. */
  step() {
    const seat = this.script.positions[this.ply].turn;
    this.#opponent = 1 - seat;
    this.waiting = this.players.length + this.#spectators.length;
    this.players[seat].move(this.script.moves[this.ply++]);
  }

  /** @returns {Promise<void>} resolves when every socket next has the present position */
  delivered() {
    return new Promise((resolve) => {
      this.onDelivered = resolve;
    });
  }

  /** Closed loop: each move goes out when all have the one before. @returns {Promise<void>} */
  playToEnd() {
    return new Promise((resolve) => {
      this.onDelivered = () => (this.finished ? resolve() : this.step());
      this.onDelivered();
    });
  }

  close() {
    for (const member of [...this.players, ...this.#spectators]) member.close();
  }

  /**
   * @param {number} seat 2 for a spectator
   * @param {() => void} [onState]
   * @returns {import('./clients/types.js').Listener}
   */
  #listener(seat, onState) {
    let seen = -1;
    this.waiting++;
    return (position) => {
      const expected = this.script.positions[position.ply === seen ? seen : this.ply];
      if (!matches(position, expected)) {
        const detail = `got ${JSON.stringify(position)}, expected ${JSON.stringify(expected)}`;
        throw new Error(`the server's position differs from the replay: ${detail}`);
      }
      if (position.ply === seen) return; // a repeat, as when someone joins
      seen = position.ply;
      onState?.();
      if (seat === this.#opponent) this.onOpponent();
      if (--this.waiting === 0) this.onDelivered();
    };
  }
}
