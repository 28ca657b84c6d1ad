// Speaks parlour's protocol (protocol.md).
import { decodeOnce } from '../net/decode-once.js';
import { loopback } from '../net/http.js';
import { WebSocket } from '../net/websocket.js';

const CREATE = {
  type: 'create',
  game: 'kalah',
  options: { pits: 6, stones: 4, capture: 'always' },
};

const decode = decodeOnce((frame) => {
  const message = JSON.parse(frame.toString());
  if (message.type !== 'state' || message.status === 'waiting') return { message };
  const {
    view: { pits, stores },
    seats,
    status,
  } = message;
  const position = {
    board: [...pits[0], stores[0], ...pits[1], stores[1]],
    turn: message.to_move?.[0],
    ply: seats[0].seq + seats[1].seq,
    over: status === 'over',
  };
  return { message, position };
});

/** @type {import('./types.js').ClientFactory} */
export function parlourClient(ports, fail, rateLimits) {
  let sockets = 0;
  let rooms = 0;
  /**
   * @param {{type: string, room?: string}} request sent once the server has welcomed us
   * @param {import('./types.js').Listener} listener
   * @param {number} node
   * @param {number} [seat]
   * @returns {Promise<import('./types.js').Player & {room: string}>}
   */
  const enter = (request, listener, node, seat) =>
    new Promise((resolve) => {
      let room = request.room ?? '';
      let seq = 0;
      let refusalsDue = 0;
      const move = (/** @type {number} */ pit, expectRefusal = false) => {
        if (expectRefusal) refusalsDue++;
        socket.send(`{"type":"move","room":"${room}","seq":${seq},"move":"${pit + 1}"}`);
      };
      const handlers = {
        onError: fail,
        onOpen: () => socket.send('{"type":"hello"}'),
        onMessage(frame) {
          const { message, position } = decode(frame);
          if (position) {
            if (seat !== undefined) seq = message.seats[seat].seq;
            listener(position);
          } else if (message.type === 'welcome') {
            socket.send(JSON.stringify({ ...request, id: 1 }));
          } else if (message.type === 'ok') {
            room ||= message.room;
            resolve({ room, move, close: () => socket.close() });
          } else if (message.type === 'error' && refusalsDue-- <= 0) {
            throw new Error(`refused: ${message.code}: ${message.message}`);
          }
        },
      };
      const from = rateLimits ? loopback(sockets++ % 1000) : undefined;
      const socket = new WebSocket(ports[node % ports.length], '/ws', handlers, from);
    });

  return {
    async open(listeners) {
      const node = rooms++;
      const host = await enter(CREATE, listeners[0], node, 0);
      const guest = await enter({ type: 'join', room: host.room }, listeners[1], node + 1, 1);
      return { room: host.room, players: [host, guest] };
    },
    watch: (room, listener) => enter({ type: 'watch', room }, listener, 0),
  };
}
