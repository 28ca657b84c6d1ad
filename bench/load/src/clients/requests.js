// Any request of Parlour's protocol, for the scenarios that no peer takes part in.
import { WebSocket } from '../net/websocket.js';

export class Visitor {
  /** Gets each message that answers no request. @type {(message: any) => void} */
  onMessage = () => {};
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #nextId = 0;
  #socket;
  #open;

  /** @param {number} port @param {string} [from] */
  constructor(port, from) {
    this.#open = new Promise((onOpen, reject) => {
      const handlers = {
        onOpen,
        onMessage: (frame) => this.#read(JSON.parse(frame.toString())),
        onError: (error) => {
          reject(error);
          for (const request of this.#waiting.values()) request.reject(error);
        },
      };
      this.#socket = new WebSocket(port, '/ws', handlers, from);
    });
  }

  /** @param {number} port @param {string} [token] @param {string} [from] */
  static async hello(port, token, from) {
    const visitor = new Visitor(port, from);
    await visitor.#open;
    visitor.token = (await visitor.ask('hello', { token })).token;
    return visitor;
  }

  /** @param {string} type @param {object} [fields] @returns {Promise<any>} */
  ask(type, fields) {
    const id = this.#nextId++;
    this.#socket.send(JSON.stringify({ type, id, ...fields }));
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  close() {
    this.#socket.close();
  }

  /** @param {any} message */
  #read(message) {
    const request = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (!request) this.onMessage(message);
    else if (message.type === 'error') request.reject(new Error(message.message));
    else request.resolve(message);
  }
}

/**
 * Makes `count` rooms that nobody then follows.
 * @param {number} port
 * @param {number} count
 * @param {'waiting' | 'over'} status
 */
export async function makeRooms(port, count, status) {
  let made = 0;
  await Promise.all(
    Array.from({ length: 200 }, async () => {
      const host = await Visitor.hello(port);
      while (made++ < count) {
        const { room } = await host.ask('create', {
          game: 'kalah',
          listed: status === 'waiting',
          local: status === 'over',
        });
        if (status === 'over') await host.ask('resign', { room });
        await host.ask('leave', { room });
      }
      host.close();
    }),
  );
}
