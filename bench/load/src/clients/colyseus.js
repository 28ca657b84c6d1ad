// Speaks Colyseus's protocol as its SDK does: a seat reserved over HTTP, then a socket.
import { Decoder } from '@colyseus/schema';
import { unpack } from 'msgpackr';
import { KalahState, MOVE, STATE } from '../../peers/colyseus-messages.js';
import { decodeOnce } from '../net/decode-once.js';
import { post } from '../net/http.js';
import { WebSocket } from '../net/websocket.js';

const [JOIN_ROOM, ERROR, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 11, 13, 14, 15];
const MSGPACK_PAIR = 0x92;
const MSGPACK_UINT8 = 0xcc;

const decode = decodeOnce((frame) => unpack(frame.subarray(2)));

/** @type {import('./types.js').ClientFactory} */
export function colyseusClient([port], fail) {
  /** @param {string} route @param {import('./types.js').Listener} listener */
  async function enter(route, listener) {
    const { processId, roomId, sessionId } = await post(port, `/matchmake/${route}`, {});
    let ply = 0;
    /** @type {Decoder | undefined} */
    let decoder;
    /** @param {import('../kalah.js').Position} position */
    const report = (position) => {
      ply = position.ply;
      listener(position);
    };
    const socket = new WebSocket(
      port,
      `/${processId}/${roomId}?sessionId=${sessionId}&skipHandshake=true`,
      {
        onError: fail,
        onMessage(frame) {
          if (frame[0] === ROOM_DATA && frame[1] === STATE) {
            report(decode(frame));
          } else if (frame[0] === ROOM_STATE || frame[0] === ROOM_STATE_PATCH) {
            decoder ??= new Decoder(new KalahState());
            decoder.decode(frame, { offset: 1 });
            report(decoder.state);
          } else if (frame[0] === JOIN_ROOM) {
            socket.send(Uint8Array.of(JOIN_ROOM));
          } else if (frame[0] === ERROR) {
            throw new Error(`refused: ${frame.toString('utf8', 1)}`);
          }
        },
      },
    );
    return {
      room: roomId,
      /** @param {number} pit */
      move: (pit) =>
        socket.send(Uint8Array.of(ROOM_DATA, MOVE, MSGPACK_PAIR, MSGPACK_UINT8, ply, pit)),
      close: () => socket.close(),
    };
  }

  return {
    async open(listeners) {
      // Seats go by order of arrival, so the guest waits until the host is in.
      let seated = () => {};
      const hostSeated = new Promise((resolve) => {
        seated = () => resolve(undefined);
      });
      const host = await enter('create/kalah', (position) => {
        if (position.ply === 0) seated();
        listeners[0](position);
      });
      await hostSeated;
      return {
        room: host.room,
        players: [host, await enter(`joinById/${host.room}`, listeners[1])],
      };
    },
    watch: (room, listener) => enter(`joinById/${room}`, listener),
  };
}
