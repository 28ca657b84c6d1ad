// Kalah on Colyseus. Usage: node colyseus.js PORT message|schema [REDIS_URL on|off]
import { createEndpoint, createRouter, Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Redis } from 'ioredis';
import { isLegal, play, start } from '../src/kalah.js';
import { KalahState, MOVE, STATE } from './colyseus-messages.js';

const [port, sync, redisUrl, pipelining] = process.argv.slice(2);
const redis = redisUrl
  ? new Redis(redisUrl, { enableAutoPipelining: pipelining === 'on' })
  : undefined;

// States are pushed at once, so the patch timer has nothing to do. It is made slow rather than
// switched off, because `patchRate = null` starts a 60 Hz clock in every room.
const ONE_DAY_MS = 86_400_000;

class KalahRoom extends Room {
  patchRate = ONE_DAY_MS;
  position = start();
  /** @type {string[]} */
  seats = [];
  saving = false;

  onCreate() {
    if (sync === 'schema') this.state = new KalahState(this.position);
    this.onMessage(MOVE, (client, message) => this.onMove(client, message));
  }

  /** The first two to come get the seats; the rest watch. @param {import('@colyseus/core').Client} client */
  async onJoin(client) {
    if (this.seats.length < 2) {
      this.seats.push(client.sessionId);
      if (redis) await this.saveSnapshot(this.position);
    }
    if (sync === 'message') client.send(STATE, this.position);
  }

  /** @param {import('@colyseus/core').Client} client @param {any} message `[ply, pit]` */
  onMove(client, message) {
    const seat = this.seats.indexOf(client.sessionId);
    const pit = message?.[1];
    if (this.saving || message?.[0] !== this.position.ply || !isLegal(this.position, seat, pit))
      return;
    const next = play(this.position, pit);
    if (!redis) return this.publish(next);

    this.saving = true;
    Promise.all([
      this.saveSnapshot(next),
      redis.rpush(`moves:${this.roomId}`, `${seat}:${pit}`),
    ]).then(
      () => {
        this.saving = false;
        this.publish(next);
      },
      () => this.disconnect(),
    );
  }

  /** @param {import('../src/kalah.js').Position} position */
  saveSnapshot(position) {
    return redis?.set(`room:${this.roomId}`, JSON.stringify({ seats: this.seats, position }));
  }

  /** @param {import('../src/kalah.js').Position} next */
  publish(next) {
    const before = this.position;
    this.position = next;
    if (sync === 'message') return this.broadcast(STATE, next);

    const state = /** @type {InstanceType<typeof KalahState>} */ (this.state);
    next.board.forEach((stones, i) => {
      if (stones !== before.board[i]) state.board[i] = stones;
    });
    state.turn = next.turn;
    state.ply = next.ply;
    state.over = next.over;
    this.broadcastPatch();
  }
}

await redis?.ping();
const server = new Server({
  greet: false,
  transport: new WebSocketTransport({ perMessageDeflate: false, pingInterval: 20_000 }),
});
server.router = createRouter({
  health: createEndpoint('/healthz', { method: 'GET' }, async () => 'ok'),
});
server.define('kalah', KalahRoom);
await server.listen(Number(port), '127.0.0.1');
